#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEngine;
using Assembly = System.Reflection.Assembly;

namespace Sceneward.Commands
{
    /// <summary>The assemblies that snippets and queries see: one of each name.</summary>
    internal sealed class DomainAssemblies
    {
        // Scripts may use these, and the runtime loads them only when one does.
        static readonly string[] libraries =
        {
            "System",
            "System.Core",
            "System.IO.Compression",
            "System.Net.Http",
            "System.Numerics",
            "System.Xml",
            "System.Xml.Linq",
            "Facades/netstandard",
        };

        static readonly string runtimeFolder = Slashed(
            Path.GetDirectoryName(CodeLoading.PathOf(typeof(object).Assembly)) + "/"
        );

        // Mono takes some of its libraries from a cache that lies beside mscorlib's folder.
        static readonly string libraryRoot = Regex.Replace(runtimeFolder, "(?<=/mono/)[^/]+/$", "");

        readonly string contentsFolder = Slashed(EditorApplication.applicationContentsPath);
        ListAssembliesReply? listing;
        static DomainAssemblies? current;

        DomainAssemblies() =>
            All = CodeLoading
                .Loaded()
                .Where(one => !one.IsDynamic && CodeLoading.PathOf(one) != "" && !IsEditorInternal(one))
                .GroupBy(one => one.GetName().Name)
                .Select(same => same.First())
                .ToList();

        /// <summary>Made at first use, so that a reload pays nothing for it.</summary>
        public static DomainAssemblies Current => current ??= new DomainAssemblies();

        public List<Assembly> All { get; }

        public ListAssembliesReply Listing => listing ??= List();

        public static bool IsFromDotNet(Assembly assembly) =>
            !assembly.IsDynamic && PathOf(assembly).StartsWith(libraryRoot, StringComparison.Ordinal);

        public static bool IsFromUnity(Assembly assembly) =>
            assembly.GetName().Name!.Split('.')[0] is "UnityEngine" or "UnityEditor";

        /// <summary>Whether it is one of the project's scripts, packages or plug-ins.</summary>
        public static bool IsFromProject(Assembly assembly) =>
            !IsFromDotNet(assembly) && !IsFromUnity(assembly) && assembly != typeof(DomainAssemblies).Assembly;

        static string Slashed(string path) => path.Replace('\\', '/');

        static string PathOf(Assembly assembly) => Slashed(CodeLoading.PathOf(assembly));

        // The Editor's own libraries, such as Cecil. Scripts can't see these, and their types clash with others.
        bool IsEditorInternal(Assembly assembly) =>
            PathOf(assembly).StartsWith(contentsFolder + "/", StringComparison.Ordinal)
            && PathOf(assembly).IndexOf("/Managed/", contentsFolder.Length, StringComparison.Ordinal) >= 0
            && !IsFromUnity(assembly)
            && !IsFromDotNet(assembly);

        ListAssembliesReply List()
        {
            var reply = new ListAssembliesReply { ContentsFolder = contentsFolder };
            var root = Slashed(Path.GetDirectoryName(Application.dataPath) + "/");
            var facts = new StringBuilder(runtimeFolder);
            var names = new HashSet<string>(All.Select(one => one.GetName().Name!));
            var files = All.Select(one => (Path: PathOf(one), Loaded: (Assembly?)one))
                .Concat(
                    libraries
                        .Where(name => !names.Contains(Path.GetFileName(name)))
                        .Select(name => (Path: $"{runtimeFolder}{name}.dll", Loaded: (Assembly?)null))
                )
                .Where(file => File.Exists(file.Path));
            foreach (var (path, loaded) in files.OrderBy(file => file.Path, StringComparer.Ordinal))
            {
                var isInside = path.StartsWith(root, StringComparison.Ordinal);
                var listed = new LoadedAssembly { Path = isInside ? path.Substring(root.Length) : path };
                reply.Assemblies.Add(listed);
                // Which of .NET's libraries happen to be loaded yet must not change the binding.
                if (loaded == null || IsFromDotNet(loaded))
                    continue;
                var id = loaded.ManifestModule.ModuleVersionId;
                facts.Append(listed.Path).Append(id).Append('\n');
                if (IsFromProject(loaded))
                    listed.ModuleId = id.ToByteArray();
            }
            var defines = CompilationPipeline.GetDefinesFromAssemblyName(GetType().Assembly.GetName().Name);
            reply.Defines.AddRange((defines ?? Array.Empty<string>()).Union(new[] { "UNITY_EDITOR" }));
            using var hash = SHA256.Create();
            var digest = hash.ComputeHash(Encoding.UTF8.GetBytes(facts + string.Join(";", reply.Defines)));
            reply.Binding = Text.Hex(digest).Substring(0, 24);
            return reply;
        }
    }
}
