#nullable disable
using Standin;

namespace UnityEngine
{
    /// <summary>The Game view's size inside the player loop. In the Editor's callbacks it is that of some other window.</summary>
    public sealed partial class Screen
    {
        internal static bool InPlayerLoop;

        public static int width => Size(1920, 640);
        public static int height => Size(1080, 480);

        static int Size(int ofGameView, int ofOtherWindow)
        {
            Native.RequireMainThread();
            return InPlayerLoop ? ofGameView : ofOtherWindow;
        }
    }
}
