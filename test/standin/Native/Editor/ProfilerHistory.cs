using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Standin
{
    /// <summary>The Profiler's settings and frames, which outlive a reload. A frame is a line of text.</summary>
    public static class ProfilerHistory
    {
        const int Capacity = 300;
        const string Header = "Stand-in capture";

        static readonly List<string> frames = new List<string>();
        static string? inFlight;
        static int first;
        static bool enabled;
        static bool profilesEditor;

        public static bool IsEnabled() => enabled;

        public static void SetEnabled(bool value) => (enabled, inFlight) = (value, null);

        public static bool ProfilesEditor() => profilesEditor;

        public static void SetProfilesEditor(bool value) => profilesEditor = value;

        public static int First() => frames.Count == 0 ? -1 : first;

        public static int Last() => frames.Count == 0 ? -1 : first + frames.Count - 1;

        public static string At(int index) => frames.ElementAtOrDefault(index - first) ?? "";

        /// <summary>A frame can be read only once the next has ended.</summary>
        public static void Add(string frame)
        {
            if (inFlight != null)
                frames.Add(inFlight);
            inFlight = frame;
            if (frames.Count <= Capacity)
                return;
            frames.RemoveAt(0);
            first++;
        }

        public static void Clear()
        {
            frames.Clear();
            first = 0;
        }

        public static void Save(string path) => File.WriteAllLines(path, frames.Prepend(Header));

        public static bool Load(string path)
        {
            if (!File.Exists(path) || File.ReadLines(path).FirstOrDefault() != Header)
                return false;
            Clear();
            frames.AddRange(File.ReadLines(path).Skip(1));
            return true;
        }
    }
}
