using System;
using System.IO;
using System.Security.Cryptography;
using System.Text;

namespace Standin
{
    /// <summary>Content hashes of 32 hex digits, to notice change.</summary>
    static class Hash
    {
        public static string Of(string text) => Of(Encoding.UTF8.GetBytes(text));

        public static string OfFile(string path) => File.Exists(path) ? Of(File.ReadAllBytes(path)) : "";

        static string Of(byte[] bytes)
        {
            using var md5 = new MD5CryptoServiceProvider();
            return new Guid(md5.ComputeHash(bytes)).ToString("N");
        }
    }
}
