#nullable enable
using System.Security.Cryptography;

namespace Sceneward.Link
{
    /// <summary>Identifies this Editor in the endpoint file and the handshake.</summary>
    internal sealed class LinkIdentity
    {
        public const string PackageVersion = "0.1.0";
        public const string IpcVersion = "1.0";
        public const string ServerName = "sceneward-editor";

        public LinkIdentity(string projectRoot, string editorVersion, string token, string runId, uint domain)
        {
            ProjectRoot = projectRoot;
            EditorVersion = editorVersion;
            Token = token;
            RunId = runId;
            Domain = domain;
        }

        public string ProjectRoot { get; }
        public string EditorVersion { get; }
        public string Token { get; }
        public string RunId { get; }

        /// <summary>Counts the domains of this run, from 1.</summary>
        public uint Domain { get; }

        public static string RandomHex(int byteCount)
        {
            var bytes = new byte[byteCount];
            using (var random = RandomNumberGenerator.Create())
                random.GetBytes(bytes);
            return Text.Hex(bytes);
        }
    }
}
