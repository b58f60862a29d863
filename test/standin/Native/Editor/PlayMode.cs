using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>Entering and leaving play mode. A request takes effect after the current tick.</summary>
    public static class PlayMode
    {
        const int EnteredEditMode = 0,
            ExitingEditMode = 1,
            EnteredPlayMode = 2,
            ExitingPlayMode = 3;

        static Dictionary<ObjectFile, (List<Document> Documents, bool Dirty)> backup =
            new Dictionary<ObjectFile, (List<Document>, bool)>();
        static bool playing;
        static bool wanted;
        static bool paused;
        static bool stepping;
        static int frames;
        static int firstUndoGroup;

        public static bool IsPlaying() => playing;

        public static bool IsWanted() => wanted;

        public static bool IsPaused() => paused;

        public static bool Reloads() => Options.ReloadOnPlay;

        public static void Request(bool play) => wanted = play;

        public static int Frames() => frames;

        public static void Step()
        {
            SetPaused(true);
            stepping = playing;
        }

        /// <summary>Whether this tick runs a frame of the game.</summary>
        public static bool TakeFrame()
        {
            // The scene's first frame runs as it is loaded, with or without the focus.
            var runs = playing && (stepping || (!paused && (frames == 0 || GameFocus.LetsGameRun)));
            if (runs)
            {
                GameClock.Advance(stepping);
                frames++;
            }
            stepping = false;
            return runs;
        }

        public static void SetPaused(bool value)
        {
            if (paused == value)
                return;
            paused = value;
            ScriptDomain.Raise("pauseStateChanged", value);
        }

        internal static void Advance()
        {
            if (wanted && !playing && !Pipeline.IsCompiling())
                Enter();
            else if (!wanted && playing)
                Exit();
        }

        static void Enter()
        {
            if (Pipeline.HasErrors)
            {
                wanted = false;
                return;
            }
            ScriptDomain.Raise("playModeStateChanged", ExitingEditMode);
            if (!wanted)
                return;
            if ((ConsoleStore.Flags() & ConsoleStore.ClearOnPlay) != 0)
                ConsoleStore.Clear();
            UndoStack.Increment();
            firstUndoGroup = UndoStack.CurrentGroup();
            backup = Scenes
                .Open.Where(scene => scene.Loaded)
                .ToDictionary(scene => scene, scene => (FileSaver.Documents(scene), scene.Dirty));
            if (Options.ReloadOnPlay)
                MainLoop.Reload();
            playing = true;
            frames = 0;
            GameClock.Start();
            if (!Quirks.On("no-game-start-hook"))
                ScriptDomain.Raise("beforeSceneLoad");
            Restore();
            ScriptDomain.Raise("startScene");
            ScriptDomain.Raise("playModeStateChanged", EnteredPlayMode);
        }

        static void Exit()
        {
            ScriptDomain.Raise("playModeStateChanged", ExitingPlayMode);
            UndoStack.Increment();
            if (Quirks.On("stop-clears-undo"))
                UndoStack.Clear();
            else if (!Quirks.On("play-undo-stays"))
                UndoStack.DropFrom(firstUndoGroup);
            playing = false;
            SetPaused(false);
            Restore();
            backup.Clear();
            if (Quirks.On("reload-on-stop"))
                MainLoop.Reload();
            ScriptDomain.Raise("playModeStateChanged", EnteredEditMode);
        }

        static void Restore()
        {
            foreach (var scene in backup)
            {
                FileLoader.Load(scene.Key, scene.Value.Documents);
                var isReported = !playing && scene.Value.Dirty && Quirks.On("stop-dirties-again");
                scene.Key.Dirty = scene.Value.Dirty && !isReported;
                if (isReported)
                    Scenes.Touch(scene.Key);
            }
        }
    }
}
