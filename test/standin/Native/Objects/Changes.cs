using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>What ObjectChangeEvents publishes: not as each change is made, but all together, a frame later.</summary>
    public static class Changes
    {
        static readonly HashSet<ObjectFile> pending = new HashSet<ObjectFile>();

        internal static void Add(ObjectFile file)
        {
            pending.Add(file);
            MainLoop.Announce("changesPublished");
        }

        /// <summary>A scene's handle, or an asset's GUID.</summary>
        public static string[] Take()
        {
            var files = pending.Select(file => file.Kind == FileKind.Asset ? file.Guid : $"{file.Handle}").ToArray();
            pending.Clear();
            return files;
        }
    }
}
