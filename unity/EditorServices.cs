#nullable enable
using Sceneward.Commands;
using Sceneward.Link;

namespace Sceneward
{
    /// <summary>What all commands share for the life of one domain. Bootstrap sets it before any command runs.</summary>
    internal static class EditorServices
    {
        public static LinkIdentity Identity { get; set; } = null!;
        public static ScriptBuilds Builds { get; set; } = null!;
        public static EditorObserver Editor { get; set; } = null!;
        public static ObjectIds Ids { get; set; } = null!;
        public static EditorLink Link { get; set; } = null!;
    }
}
