namespace Standin
{
    /// <summary>Whether the Editor is the application in front. It starts in the background, as an agent finds it.</summary>
    public static class Focus
    {
        static bool has;

        public static bool Has() => has;

        internal static void Set(bool value) => has = value;
    }
}
