#nullable disable
using Standin;

namespace UnityEditor
{
    public sealed partial class EditorApplication
    {
        public static string applicationContentsPath => Native.Get(Compiler.ContentsFolder);
    }
}
