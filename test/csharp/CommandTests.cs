using System;
using System.Reflection;
using NUnit.Framework;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Tests
{
    internal sealed class CommandTests
    {
        static Command Bind(string method) =>
            Command.From(
                typeof(Declared).GetMethod(
                    method,
                    BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance
                )!
            );

        static Request Opening(string path) => new() { OpenPrefab = new OpenPrefabRequest { Path = path } };

        [Test]
        public void AMethodGetsItsRequestAndItsResultBecomesTheReply()
        {
            var command = Bind("Open");
            Assert.That((command.Name, command.IsChange, command.CanResume), Is.EqualTo(("open_prefab", true, false)));
            Assert.That(command.Start(Opening("a"), null).Step()!.OpenPrefab!.Path, Is.EqualTo("a"));
        }

        [Test]
        public void AFailureKeepsItsCodeReasonAndFields()
        {
            var failure = Assert.Throws<CommandException>(() => Bind("Open").Start(Opening(""), null))!.Reply.Failure!;
            Assert.That(
                (failure.Code, failure.Reason, failure.Fields["view"]),
                Is.EqualTo(("UNSUPPORTED", FailureReason.ViewUnavailable, "game"))
            );
        }

        [Test]
        public void AJobThatTakesSavedStateCanResume()
        {
            var command = Bind("Resumable");
            Assert.That(command.CanResume);
            Assert.That(command.Start(Opening("a"), new byte[] { 7 }).Save(), Is.EqualTo(new byte[] { 7 }));
        }

        [Test]
        public void ASignatureThatDoesNotFitIsRefusedByName(
            [Values("WrongRequest", "WrongResult", "NoRequest", "NotStatic")] string method
        ) =>
            Assert.That(
                Assert.Throws<InvalidOperationException>(() => Bind(method))!.Message,
                Does.StartWith($"Declared.{method} must be static, take a OpenPrefabRequest")
            );

        sealed class Declared : Job
        {
            byte[]? saved;

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            static OpenPrefabReply Open(OpenPrefabRequest request) =>
                request.Path != ""
                    ? new OpenPrefabReply { Path = request.Path }
                    : throw new CommandException(Codes.Unsupported, "").Because(
                        FailureReason.ViewUnavailable,
                        ("view", "game")
                    );

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            static Job Resumable(OpenPrefabRequest request, byte[]? saved) => new Declared { saved = saved };

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            static OpenPrefabReply WrongRequest(Empty request) => new();

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            static Empty WrongResult(OpenPrefabRequest request) => new();

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            static OpenPrefabReply NoRequest() => new();

            [Command(nameof(Request.OpenPrefab), "prefabs", CommandKind.Edit)]
            OpenPrefabReply NotStatic(OpenPrefabRequest request) => new();

            public override Reply? Step() => null;

            public override byte[]? Save() => saved;
        }
    }
}
