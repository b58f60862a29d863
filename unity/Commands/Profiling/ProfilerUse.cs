#nullable enable
using System;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditorInternal;

namespace Sceneward.Commands
{
    /// <summary>Borrows Unity's Profiler, which has one history of frames for everybody, and gives it back.</summary>
    internal static class ProfilerUse
    {
        const string Key = "Profiler";

        /// <summary>Recording pushes old frames out, and loading a capture or Clear on Play drops them all.</summary>
        public static void RefuseIfInUse(ProfileRequest request)
        {
            if (!request.Discard && ProfilerDriver.lastFrameIndex >= 0)
                throw new CommandException(Codes.UnsavedWork, "The Profiler holds a capture.").Because(
                    FailureReason.ProfilerHasCapture
                );
        }

        /// <summary>Otherwise the frames would be those of a device.</summary>
        public static void RefuseIfAttachedToPlayer()
        {
            var isEditor = Internals.Bind<Func<bool>>(typeof(ProfilerDriver), "IsConnectionEditor")
                ?? throw Internals.Missing("ProfilerDriver.IsConnectionEditor", "the game can't be profiled");
            if (!isEditor())
                throw new CommandException(Codes.NotInThisMode, "The Profiler is attached to a player.").Because(
                    FailureReason.ProfilerIsAttached
                );
        }

        /// <summary>The settings are kept across reloads, since play mode may bring some.</summary>
        public static void Borrow()
        {
            if (Session.Get(Key) == "")
                Session.Set(Key, $"{ProfilerDriver.enabled} {ProfilerDriver.profileEditor}");
            ProfilerDriver.enabled = false;
            ProfilerDriver.profileEditor = false;
            ProfilerDriver.ClearAllFrames();
        }

        /// <summary>Our frames are cleared, so that any that are found later are a person's.</summary>
        public static void GiveBack()
        {
            if (Session.Get(Key).Split(' ') is not { Length: 2 } settings)
                return;
            Session.Set(Key, "");
            ProfilerDriver.ClearAllFrames();
            ProfilerDriver.profileEditor = bool.Parse(settings[1]);
            ProfilerDriver.enabled = bool.Parse(settings[0]);
        }
    }
}
