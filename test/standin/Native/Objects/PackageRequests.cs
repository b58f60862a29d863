using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>The Package Manager's requests. It adds "file:" folders and built-in modules, and fetches nothing.</summary>
    public static class PackageRequests
    {
        const string Manifest = "Packages/manifest.json";
        const int RefreshDelay = 200;

        static readonly List<string?> errors = new List<string?>();
        static (string[] Add, string[] Remove, long Due)? pending;
        static long? refreshAt;

        static Dictionary<string, string> Dependencies()
        {
            var map = Packages.ReadJson(Manifest)?["dependencies"] as Map ?? Map.Empty;
            return map.Keys.ToDictionary(name => name, name => map.TextAt(name));
        }

        public static int Begin(string[] add, string[] remove)
        {
            if (pending != null)
                throw new InvalidOperationException("Another package operation is running.");
            pending = (add, remove, MainLoop.Now + Options.PackageDelay);
            errors.Add(null);
            return errors.Count;
        }

        /// <summary>Null while it runs, and empty once it has succeeded.</summary>
        public static string? ErrorOf(int id) => id == 0 ? "Operation not found" : errors[id - 1];

        /// <summary>Each as "name version source".</summary>
        public static string[] Registered()
        {
            var dependencies = Dependencies();
            string Source(string name) =>
                name.StartsWith("com.unity.modules.") ? "BuiltIn"
                : Packages.OnDisk.GetValueOrDefault(name) is not { IsModel: false } ? "Registry"
                : dependencies.ContainsKey(name) ? "Local"
                : "Embedded";
            return Packages.Versions.Select(each => $"{each.Key} {each.Value} {Source(each.Key)}").ToArray();
        }

        public static void RefreshFromScript()
        {
            if (refreshAt != null)
                ConsoleStore.Add(
                    LogMode.Error,
                    "A script refreshed before the Package Manager, which may cause import errors."
                );
            AssetIndex.Refresh();
        }

        static void Register()
        {
            refreshAt = null;
            AssetIndex.Refresh();
            MainLoop.Announce("registeredPackages");
        }

        internal static void Advance()
        {
            if (MainLoop.Now >= refreshAt)
                Register();
            if (pending is not var (add, remove, due) || MainLoop.Now < due)
                return;
            pending = null;
            errors[errors.Count - 1] = Apply(add, remove);
        }

        static string Apply(string[] add, string[] remove)
        {
            var dependencies = Dependencies();
            foreach (var name in remove)
                if (!dependencies.Remove(name))
                    return $"Package [{name}] is not in the project's manifest.";
            foreach (var id in add)
            {
                var local = id.StartsWith("file:")
                    ? Packages.ReadJson(Path.Combine("Packages", id.Substring(5), "package.json"))
                    : null;
                if (local != null)
                    dependencies[local.TextAt("name")] = id;
                else if (id.StartsWith("com.unity.modules."))
                    dependencies[id.Split('@')[0]] = "1.0.0";
                else
                    return $"Package [{id}] cannot be found.";
            }
            void Write(string path, Func<string, string> entry) =>
                File.WriteAllText(
                    path,
                    "{\n  \"dependencies\": {\n"
                        + string.Join(
                            ",\n",
                            dependencies
                                .OrderBy(each => each.Key, StringComparer.Ordinal)
                                .Select(each => $"    \"{each.Key}\": {entry(each.Value)}")
                        )
                        + "\n  }\n}\n"
                );
            Write(Manifest, version => $"\"{version}\"");
            Write("Packages/packages-lock.json", version => $"{{ \"version\": \"{version}\", \"depth\": 0 }}");
            if (Quirks.On("packages-register-at-once"))
                Register();
            else
                refreshAt = MainLoop.Now + RefreshDelay;
            return "";
        }
    }
}
