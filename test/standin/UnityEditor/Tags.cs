#nullable disable
using System.Linq;
using Standin;

namespace UnityEditorInternal
{
    public partial class InternalEditorUtility
    {
        public static bool isApplicationActive => Native.Get(Focus.Has);

        public static string[] tags =>
            new[] { "Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController" }
                .Concat(Native.Get(Assets.Settings, "TagManager").ItemsAt("tags").Select(tag => tag.Text))
                .ToArray();
    }
}
