#nullable disable
using Standin;

namespace UnityEngine
{
    public partial class Time
    {
        public static int frameCount => Native.Get(PlayMode.Frames);
    }
}
