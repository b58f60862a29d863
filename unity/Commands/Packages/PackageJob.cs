#nullable enable
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.PackageManager;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace Sceneward.Commands
{
    /// <summary>One request to the Package Manager, which takes one at a time, and the compile that follows it.</summary>
    internal sealed class PackageJob : ExclusiveJob
    {
        // A request that changes nothing may raise no event.
        const int RegistrationTimeout = 5000;

        static readonly string[] files = { "Packages/manifest.json", "Packages/packages-lock.json" };
        static bool isRegistered;

        readonly ChangePackagesRequest request;
        ListPackagesReply? before;
        CompileJob? compile;
        long? resolvedAt;

        PackageJob(ChangePackagesRequest request, PackageChangeState? saved)
        {
            this.request = request;
            before = saved?.Before;
            compile = CompileJob.Resume(saved?.Compile);
            isRegistered |= saved?.Registered == true;
        }

        protected override string Activity => "changing packages";

        public static void Watch() => EditorEvents.RegisteredPackages(_ => isRegistered = true);

        [Command(nameof(Request.ChangePackages), "packages", CommandKind.Edit)]
        static Job Start(ChangePackagesRequest request, byte[]? saved) =>
            new PackageJob(request, saved == null ? null : PackageChangeState.Parse(saved));

        [Command(nameof(Request.ListPackages), "packages", CommandKind.Read)]
        static ListPackagesReply Installed(ListPackagesRequest? _ = null)
        {
            var reply = new ListPackagesReply();
            reply.Packages.AddRange(
                PackageInfo
                    .GetAllRegisteredPackages()
                    .Select(package => new InstalledPackage
                    {
                        Name = package.name,
                        Version = package.version,
                        Source =
                            package.source == PackageSource.LocalTarball
                                ? "local-tarball"
                                : package.source.ToString().ToLowerInvariant(),
                        Direct = package.isDirectDependency,
                    })
            );
            return reply;
        }

        public override byte[] Save() =>
            new PackageChangeState
            {
                Before = before,
                Compile = compile?.SaveState(),
                Registered = isRegistered || resolvedAt != null,
            }.ToBytes();

        protected override Reply? Advance()
        {
            if (before == null)
                RequestChange();
            if (compile == null && !IsReadyToCompile())
                return null;
            compile ??= new CompileJob();
            Progress = "Importing and compiling";
            if (compile.Step() == null)
                return null;
            NoteFiles(done: true);
            var now = Installed().Packages;
            var reply = new ChangePackagesReply
            {
                CompileError = EditorServices.Builds.Errors().FirstOrDefault()?.Text ?? "",
            };
            reply.Added.AddRange(now.Where(package => !before!.Packages.Any(old => IsSame(old, package))));
            reply.Removed.AddRange(before!.Packages.Where(old => now.All(package => package.Name != old.Name)));
            return new Reply { ChangePackages = reply };
        }

        static bool IsSame(InstalledPackage one, InstalledPackage other) =>
            (one.Name, one.Version, one.Source, one.Direct) == (other.Name, other.Version, other.Source, other.Direct);

        void RequestChange()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new CommandException(Codes.NotInThisMode, "Packages can't be changed in play mode.");
            // The Package Manager refreshes, which would ask about a scene that has changed on disk.
            SceneFiles.WithClosed(SceneFiles.ChangedOnDisk(), EditorServices.Editor.Refresh);
            foreach (var file in files)
                FileRecorder.MakeWritable(file);
            NoteFiles(done: false);
            before = Installed();
            isRegistered = false;
            Progress = "Resolving packages";
            PackageRequestKeeper.instance.Request = Client.AddAndRemove(
                request.Add.ToArray(),
                request.Remove.ToArray()
            );
        }

        // The Package Manager schedules a refresh of its own, and warns that an earlier one can cause import errors
        // (microsoft/MixedRealityToolkit-Unity #7737). The event waits for a reload, which compile errors prevent.
        bool IsReadyToCompile()
        {
            if (resolvedAt == null && !IsResolved())
                return false;
            resolvedAt ??= Clock.Now;
            return isRegistered || EditorApplication.isCompiling || Clock.Now - resolvedAt >= RegistrationTimeout;
        }

        bool IsResolved()
        {
            var pending = PackageRequestKeeper.instance.Request;
            if (pending?.IsCompleted == false)
                return false;
            NoteFiles(done: true);
            if (pending?.Status == StatusCode.Success)
                return true;
            var why = pending?.Error?.message ?? "it has lost the request";
            throw new CommandException(Codes.EditorError, $"The Package Manager failed: {Text.Cut(why, 2000)}");
        }

        // Another process writes them, ticks later, so FileRecorder.WillWrite would see no change. The server
        // takes `before` from the first record and `after` from the last.
        static void NoteFiles(bool done)
        {
            foreach (var file in files)
            {
                var hash = Snapshots.Keep(file);
                var effect = FileRecorder.FileEffect(file, hash);
                FileRecorder.Note(done ? effect.Add("after", hash) : effect);
            }
        }
    }
}
