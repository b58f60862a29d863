#nullable disable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Standin;

namespace UnityEngine.Profiling
{
    /// <summary>Times nested samples for real. Those of one name under one parent are merged.</summary>
    public static class Profiler
    {
        static Sample current;

        public static void BeginSample(string name)
        {
            if (current == null)
                return;
            var parent = current;
            current = parent.Children.Find(one => one.Name == name);
            if (current == null)
                parent.Children.Add(current = new Sample { Name = name, Parent = parent });
            current.Calls++;
            current.Watch.Start();
            current.Bytes -= GC.GetAllocatedBytesForCurrentThread();
        }

        public static void EndSample()
        {
            if (current?.Parent == null)
                return;
            current.Bytes += GC.GetAllocatedBytesForCurrentThread();
            current.Watch.Stop();
            current = current.Parent;
        }

        internal static void Measure(string name, Action work)
        {
            BeginSample(name);
            work();
            EndSample();
        }

        /// <summary>With play mode as the target, the Editor's own work is one sample beside the player loop.</summary>
        internal static void RecordFrame(Action playerLoop, Action editorLoop)
        {
            var root = current = Native.Get(ProfilerHistory.IsEnabled) ? new Sample { Name = "Main Thread" } : null;
            root?.Watch.Start();
            Measure("PlayerLoop", playerLoop);
            Measure("EditorLoop", editorLoop);
            current = null;
            if (root != null && Native.Get(ProfilerHistory.IsEnabled))
                Native.Do(ProfilerHistory.Add, $"{GC.GetTotalMemory(false)}\t{string.Join("\t", root.Rows(0))}");
        }

        sealed class Sample
        {
            public readonly List<Sample> Children = new List<Sample>();
            public readonly Stopwatch Watch = new Stopwatch();
            public string Name;
            public Sample Parent;
            public long Bytes;
            public int Calls;

            public IEnumerable<string> Rows(int depth)
            {
                var ms = Watch.Elapsed.TotalMilliseconds.ToString(CultureInfo.InvariantCulture);
                return Children
                    .SelectMany(child => child.Rows(depth + 1))
                    .Prepend($"{depth} {ms} {Bytes} {Calls} {Name}");
            }
        }
    }
}
