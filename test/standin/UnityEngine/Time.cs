#nullable disable
using Standin;

namespace UnityEngine
{
    public partial class Time
    {
        public static int frameCount => Native.Get(PlayMode.Frames);
        public static float time => (float)Native.Get(GameClock.Time);
        public static float deltaTime => (float)Native.Get(GameClock.Delta);
        public static float unscaledDeltaTime => (float)Native.Get(GameClock.UnscaledDelta);

        public static float timeScale
        {
            get => (float)Native.Get(GameClock.Scale);
            set => Native.Do(GameClock.SetScale, (double)value);
        }

        public static float captureDeltaTime
        {
            get => (float)Native.Get(GameClock.Capture);
            set => Native.Do(GameClock.SetCapture, (double)value);
        }
    }
}
