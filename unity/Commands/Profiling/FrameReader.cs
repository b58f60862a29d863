#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor.Profiling;
using UnityEditorInternal;

namespace Sceneward.Commands
{
    /// <summary>Reads the main thread's player loop from each frame in the Profiler's history, once.</summary>
    internal sealed class FrameReader
    {
        const string PlayerLoop = "PlayerLoop";
        const int MainThread = 0;

        // The link's messages nest only so deep. What lies below counts as the last marker's own.
        const int MaxDepth = 48;

        // In a capture of the Editor itself, the player loop lies a few levels down.
        const int MaxDepthOfLoop = 6;

        readonly ProfileRequest request;
        int? next;
        uint skipped;
        uint lost;
        double worstMs = -1;

        public FrameReader(ProfileRequest request) => this.request = request;

        public ProfileReply Reply { get; } = new ProfileReply { Sum = new ProfileMarker { Name = PlayerLoop } };

        public int Unread
        {
            get
            {
                var isFull = request.MaxFrames > 0 && Reply.Frames.Count >= request.MaxFrames;
                return isFull || ProfilerDriver.lastFrameIndex < 0
                    ? 0
                    : ProfilerDriver.lastFrameIndex + 1 - (next ?? ProfilerDriver.firstFrameIndex);
            }
        }

        public void Read(int most = int.MaxValue)
        {
            for (; most > 0 && Unread > 0; most--)
            {
                var index = Math.Max(next ?? 0, ProfilerDriver.firstFrameIndex);
                lost += (uint)(index - (next ?? index));
                Reply.LostFrames = lost;
                next = index + 1;
                if (skipped < request.SkipFrames)
                    skipped++;
                else
                    ReadFrame(index);
            }
        }

        void ReadFrame(int index)
        {
            using var view = ProfilerDriver.GetHierarchyFrameDataView(
                index,
                MainThread,
                HierarchyFrameDataView.ViewModes.MergeSamplesWithTheSameName,
                HierarchyFrameDataView.columnDontSort,
                false
            );
            var items = view.valid ? Loops(view, view.GetRootItemID(), 0).ToList() : new List<int>();
            if (items.Count == 0)
                return;
            var loop = new ProfileMarker { Name = PlayerLoop };
            foreach (var item in items)
                Add(MarkerOf(view, item, 0), loop);
            var frame = new ProfileFrame
            {
                Ms = Total(loop, marker => marker.SelfMs),
                AllocatedBytes = Total(loop, marker => marker.SelfBytes),
                WholeMs = view.frameTimeMs,
            };
            foreach (var name in request.Counters)
            {
                var id = view.GetMarkerId(name);
                if (id != FrameDataView.invalidMarkerId && view.HasCounterValue(id))
                    frame.Counters[name] = view.GetCounterValueAsLong(id);
            }
            Reply.Frames.Add(frame);
            Add(loop, Reply.Sum!);
            if (frame.Ms > worstMs)
                (worstMs, Reply.Worst) = (frame.Ms, loop);
        }

        static List<int> ChildrenOf(HierarchyFrameDataView view, int item)
        {
            var children = new List<int>();
            view.GetItemChildren(item, children);
            return children;
        }

        static IEnumerable<int> Loops(HierarchyFrameDataView view, int item, int depth) =>
            view.GetItemName(item) == PlayerLoop ? new[] { item }
            : depth < MaxDepthOfLoop ? ChildrenOf(view, item).SelectMany(child => Loops(view, child, depth + 1))
            : Enumerable.Empty<int>();

        ProfileMarker MarkerOf(HierarchyFrameDataView view, int item, int depth)
        {
            var marker = new ProfileMarker
            {
                Name = view.GetItemName(item),
                SelfMs = view.GetItemColumnDataAsDouble(item, HierarchyFrameDataView.columnTotalTime),
                SelfBytes = view.GetItemColumnDataAsDouble(item, HierarchyFrameDataView.columnGcMemory),
                Calls = view.GetItemColumnDataAsDouble(item, HierarchyFrameDataView.columnCalls),
            };
            foreach (var child in depth < MaxDepth ? ChildrenOf(view, item) : new List<int>())
            {
                var name = view.GetItemName(child);
                // Unity records each allocation as a child of the marker that made it.
                if (name == "GC.Alloc")
                    continue;
                marker.SelfMs -= view.GetItemColumnDataAsDouble(child, HierarchyFrameDataView.columnTotalTime);
                marker.SelfBytes -= view.GetItemColumnDataAsDouble(child, HierarchyFrameDataView.columnGcMemory);
                if (!request.Ignored.Contains(name))
                    marker.Children.Add(MarkerOf(view, child, depth + 1));
            }
            return marker;
        }

        static double Total(ProfileMarker marker, Func<ProfileMarker, double> own) =>
            own(marker) + marker.Children.Sum(child => Total(child, own));

        static void Add(ProfileMarker marker, ProfileMarker sum)
        {
            sum.SelfMs += marker.SelfMs;
            sum.SelfBytes += marker.SelfBytes;
            sum.Calls += marker.Calls;
            foreach (var child in marker.Children)
            {
                var same = sum.Children.Find(one => one.Name == child.Name);
                if (same == null)
                    sum.Children.Add(same = new ProfileMarker { Name = child.Name });
                Add(child, same);
            }
        }
    }
}
