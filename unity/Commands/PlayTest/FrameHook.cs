#nullable enable
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.LowLevel;

namespace Sceneward.Commands
{
    /// <summary>
    /// Calls back at the end of each of the game's frames. The Editor's ticks won't do: they don't match the frames one
    /// to one, and in them Screen is some window and not the Game view.
    /// </summary>
    internal sealed class FrameHook
    {
        readonly Action onFrame;
        int? lastFrame;

        public FrameHook(Action onFrame) => this.onFrame = onFrame;

        public void Install()
        {
            Set(new PlayerLoopSystem { type = typeof(FrameHook), updateDelegate = Run });
            lastFrame = Time.frameCount;
        }

        /// <summary>A game may replace the whole player loop. A frame that passed unseen shows that.</summary>
        public void Repair()
        {
            if (lastFrame != null && lastFrame != Time.frameCount)
                Install();
        }

        public void Remove()
        {
            lastFrame = null;
            Set();
        }

        static void Set(params PlayerLoopSystem[] ours)
        {
            var loop = PlayerLoop.GetCurrentPlayerLoop();
            loop.subSystemList = loop.subSystemList.Where(one => one.type != typeof(FrameHook)).Concat(ours).ToArray();
            PlayerLoop.SetPlayerLoop(loop);
        }

        void Run()
        {
            if (lastFrame == null || lastFrame == Time.frameCount)
                return;
            lastFrame = Time.frameCount;
            onFrame();
        }
    }
}
