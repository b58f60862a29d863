using System;

namespace Standin
{
    /// <summary>The game's time, which goes on across a reload.</summary>
    public static class GameClock
    {
        public const double FixedStep = 0.02;
        const double LongestFrame = 1.0 / 3;

        static double lastFrameAt;
        static double time;
        static double delta;
        static double unscaledDelta;
        static double scale = 1;
        static double capture;
        static long fixedSteps;

        public static double Time() => time;

        public static double Delta() => delta;

        public static double UnscaledDelta() => unscaledDelta;

        public static double Scale() => scale;

        public static void SetScale(double value) => scale = value;

        public static double Capture() => capture;

        /// <summary>Nothing but a script sets it back, not even the end of play mode.</summary>
        public static void SetCapture(double value) => capture = value;

        /// <summary>Whether the fixed clock is a step behind. If so, it takes that step.</summary>
        public static bool TakeFixedStep()
        {
            var isDue = (fixedSteps + 1) * FixedStep <= time + 1e-6;
            fixedSteps += isDue ? 1 : 0;
            return isDue;
        }

        internal static void Start() => (lastFrameAt, time, scale, fixedSteps) = (MainLoop.Seconds(), 0, 1, 0);

        internal static void Advance(bool isStepped)
        {
            var now = MainLoop.Seconds();
            unscaledDelta = isStepped ? FixedStep : (now - lastFrameAt);
            lastFrameAt = now;
            delta = scale * (capture > 0 ? capture : Math.Min(unscaledDelta, LongestFrame));
            time += delta;
        }
    }
}
