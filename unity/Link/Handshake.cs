#nullable enable
using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Decides who may connect.</summary>
    internal static class Handshake
    {
        public const int NonceBytes = 32;

        public static Proof Prove(Challenge challenge, string token)
        {
            using var hmac = new HMACSHA256(Encoding.UTF8.GetBytes(token));
            return new Proof { Hmac = hmac.ComputeHash(challenge.Nonce) };
        }

        /// <summary>The first check that the Hello fails, or null.</summary>
        public static Reject? Check(Hello hello, LinkIdentity identity)
        {
            if (!SameInConstantTime(hello.Token, identity.Token))
                return Unauthenticated("The token is missing or wrong.");
            if (Major(hello.IpcVersion) != Major(LinkIdentity.IpcVersion))
                return new Reject
                {
                    Code = RejectCode.OutOfRange,
                    Message = $"The Editor speaks version {LinkIdentity.IpcVersion} of the link.",
                    ServerVersion = LinkIdentity.PackageVersion,
                };
            if (!hello.SchemaHash.SequenceEqual(SchemaHash.Bytes))
                return new Reject
                {
                    Code = RejectCode.FailedPrecondition,
                    Message =
                        hello.SchemaHash.Length == 0
                            ? $"The schema hash is missing. The Editor's is {SchemaHash.Short}."
                            : $"The schema hash {Text.Hex(hello.SchemaHash.Take(4).ToArray())} is not the Editor's, {SchemaHash.Short}.",
                    ServerVersion = LinkIdentity.PackageVersion,
                    ShortSchemaHash = SchemaHash.Short,
                };
            if (!SameRoot(hello.ProjectRoot, identity.ProjectRoot, Platform.IsWindows || Platform.IsMac))
                return new Reject
                {
                    Code = RejectCode.FailedPrecondition,
                    Message = "This Editor has another project root.",
                };
            return null;
        }

        public static Reject Unauthenticated(string message) =>
            new() { Code = RejectCode.Unauthenticated, Message = message };

        public static bool SameRoot(string left, string right, bool ignoreCase) =>
            string.Equals(
                left.Replace('\\', '/').TrimEnd('/'),
                right.Replace('\\', '/').TrimEnd('/'),
                ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal
            );

        static string Major(string version) => version.Split('.')[0];

        static bool SameInConstantTime(string given, string token)
        {
            var difference = given.Length ^ token.Length;
            for (var index = 0; index < token.Length; index++)
                difference |= token[index] ^ (index < given.Length ? given[index] : 0);
            return difference == 0;
        }
    }
}
