#nullable disable
using System.Linq;
using Standin;

namespace UnityEditor
{
    public static partial class Unsupported
    {
        public static void DuplicateGameObjectsUsingPasteboard() =>
            Selection.objects = Selection
                .gameObjects.Select(each => Wrappers.Of(Native.Get(Copies.Duplicate, each.id)))
                .ToArray();
    }
}
