using System;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using UnityEditor;

/// <summary>
/// Reloads as Unity 7 does: the Editor's assemblies stay, and the package's collectible context is unloaded. It is built
/// against Mono's libraries like the stand-in, so it reaches AssemblyLoadContext by reflection.
/// </summary>
static class Host
{
    const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    static void Main(string[] arguments)
    {
        var (package, root, fault) = (arguments[0], arguments[1], arguments[2]);
        using var client = new TcpClient();
        var context = LoadAndUnload(package, root, fault, client);
        // A context that is expected to stay is looked at for a shorter time.
        var rounds = fault is "handler" or "thread" ? 20 : 2000;
        for (var round = 0; round < rounds && context.IsAlive; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Thread.Sleep(10);
        }
        Console.WriteLine(context.IsAlive ? "still loaded" : "collected");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference LoadAndUnload(string package, string root, string fault, TcpClient client)
    {
        if (fault == "skipped")
            AssemblyReloadEvents.beforeAssemblyReload += () => throw new InvalidDataException();
        var type = Type.GetType("System.Runtime.Loader.AssemblyLoadContext, System.Runtime.Loader", true);
        var context = Activator.CreateInstance(type, "Scripts", true);
        var assembly = (Assembly)type.GetMethod("LoadFromAssemblyPath").Invoke(context, new object[] { package });
        var open = assembly.GetType("Sceneward.Tests.Package").GetMethod("Open");
        client.Connect("127.0.0.1", (int)open.Invoke(null, new object[] { root, fault }));

        var beforeReload = typeof(AssemblyReloadEvents).GetField("beforeAssemblyReload", AnyStatic).GetValue(null);
        try
        {
            ((AssemblyReloadEvents.AssemblyReloadCallback)beforeReload)();
        }
        catch (InvalidDataException)
        {
            Console.WriteLine("another handler threw");
        }
        foreach (var method in assembly.GetTypes().SelectMany(one => one.GetMethods(AnyStatic)))
            if (method.GetCustomAttributes().Any(one => one.GetType().Name == "OnCodeUnloadingAttribute"))
                method.Invoke(null, null);
        type.GetMethod("Unload").Invoke(context, null);
        return new WeakReference(context, trackResurrection: true);
    }
}
