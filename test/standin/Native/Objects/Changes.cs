using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    public sealed class ChangeEvent : Message
    {
        /// <summary>Unity counts a scene's settings, such as RenderSettings, as asset objects too.</summary>
        public bool OfAssetObject;
        public string Guid = "";
        public int Scene;
    }

    /// <summary>What ObjectChangeEvents publishes: not as each change is made, but all together, a frame later.</summary>
    public static class Changes
    {
        static readonly HashSet<(ObjectFile File, bool OfAssetObject)> pending = new HashSet<(ObjectFile, bool)>();
        static long dueAt;

        internal static bool AreDue => pending.Count > 0 && MainLoop.Ticks >= dueAt;

        internal static void Add(ObjectFile file, NativeObject? item = null)
        {
            if (pending.Count == 0)
                dueAt = MainLoop.Ticks + (Quirks.On("late-change-events") ? 4 : 1);
            pending.Add((file, file.Kind == FileKind.Asset || item is { IsGameObject: false, Owner: null }));
        }

        public static object[] Take()
        {
            var events = pending.Select(each => (object)Describe(each.File, each.OfAssetObject)).ToArray();
            pending.Clear();
            return events;
        }

        static ChangeEvent Describe(ObjectFile file, bool ofAssetObject) =>
            new ChangeEvent
            {
                OfAssetObject = ofAssetObject,
                Guid = file.Kind == FileKind.Asset || Quirks.On("scene-settings-have-guid") ? file.Guid : "",
                Scene = file.Kind == FileKind.Asset ? 0 : file.Handle,
            };
    }
}
