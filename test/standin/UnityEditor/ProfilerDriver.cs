#nullable disable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Standin;
using UnityEditor.Profiling;

namespace UnityEditorInternal
{
    public static class ProfilerDriver
    {
        public static bool enabled
        {
            get => Native.Get(ProfilerHistory.IsEnabled);
            set => Native.Do(ProfilerHistory.SetEnabled, value);
        }

        public static bool profileEditor
        {
            get => Native.Get(ProfilerHistory.ProfilesEditor);
            set => Native.Do(ProfilerHistory.SetProfilesEditor, value);
        }

        public static int firstFrameIndex => Native.Get(ProfilerHistory.First);

        public static int lastFrameIndex => Native.Get(ProfilerHistory.Last);

        public static void ClearAllFrames() => Native.Do(ProfilerHistory.Clear);

        public static void SaveProfile(string filename) => Native.Do(ProfilerHistory.Save, filename);

        public static bool LoadProfile(string filename, bool keepExistingData) =>
            keepExistingData ? throw new NotSupportedException() : Native.Get(ProfilerHistory.Load, filename);

        public static HierarchyFrameDataView GetHierarchyFrameDataView(
            int frameIndex,
            int threadIndex,
            HierarchyFrameDataView.ViewModes viewMode,
            int sortColumn,
            bool sortAscending
        ) => new HierarchyFrameDataView(threadIndex == 0 ? Native.Get(ProfilerHistory.At, frameIndex) : "");

        internal static bool IsConnectionEditor() =>
            !UnityEditor.EditorPrefs.GetBool("Standin.ProfilerOnPlayer", false);
    }
}

namespace UnityEditor.Profiling
{
    public abstract class FrameDataView : IDisposable
    {
        public const int invalidMarkerId = -1;

        // The only counter that is modelled comes first, and then a row for each sample.
        private protected string[] Fields;

        public bool valid => Fields.Length > 1;

        public float frameTimeMs => (float)Number(0, 1);

        public int GetMarkerId(string markerName) => markerName == "GC Used Memory" ? 0 : invalidMarkerId;

        public bool HasCounterValue(int markerId) => markerId == 0;

        public long GetCounterValueAsLong(int markerId) => long.Parse(Fields[markerId]);

        public void Dispose() => Fields = Array.Empty<string>();

        private protected string[] Row(int id) => Fields[id + 1].Split(new[] { ' ' }, 5);

        private protected double Number(int id, int place) =>
            double.Parse(Row(id)[place], CultureInfo.InvariantCulture);
    }

    public class HierarchyFrameDataView : FrameDataView
    {
        public const int columnDontSort = -1;
        public const int columnCalls = 3;
        public const int columnGcMemory = 4;
        public const int columnTotalTime = 5;

        internal HierarchyFrameDataView(string frame) => Fields = frame.Split('\t');

        [Flags]
        public enum ViewModes
        {
            MergeSamplesWithTheSameName = 1,
        }

        public int GetRootItemID() => 0;

        public string GetItemName(int id) => Row(id)[4];

        public void GetItemChildren(int id, List<int> outChildren)
        {
            var depth = Number(id, 0);
            outChildren.Clear();
            outChildren.AddRange(
                Enumerable
                    .Range(id + 1, Fields.Length - id - 2)
                    .TakeWhile(other => Number(other, 0) > depth)
                    .Where(other => Number(other, 0) == depth + 1)
            );
        }

        public double GetItemColumnDataAsDouble(int id, int column) =>
            Number(id, Array.IndexOf(new[] { columnTotalTime, columnGcMemory, columnCalls }, column) + 1);
    }
}
