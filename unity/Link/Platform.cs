#nullable enable
using System;
using System.IO;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Text;

namespace Sceneward.Link
{
    /// <summary>Operating system calls that the link needs and that Unity's class libraries don't offer.</summary>
    internal static class Platform
    {
        public static readonly bool IsWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
        public static readonly bool IsMac = RuntimeInformation.IsOSPlatform(OSPlatform.OSX);

        /// <summary>A child that inherited the socket, such as the compiler, would keep a dead Editor's port open.</summary>
        public static void KeepFromChildren(Socket socket)
        {
            const uint inheritFlag = 1;
            try
            {
                if (IsWindows)
                    SetHandleInformation(socket.Handle, inheritFlag, 0);
                else
                    // FIOCLEX takes no argument. fcntl's third is variadic, which P/Invoke passes wrongly on Apple silicon.
                    ioctl(socket.Handle.ToInt32(), (UIntPtr)(IsMac ? 0x20006601u : 0x5451u));
            }
            catch (Exception error) when (error is DllNotFoundException or EntryPointNotFoundException)
            {
                // The link works without this. A port that stays open answers no handshake, so no server is misled.
            }
        }

        /// <summary>Creates an empty file that only this user can open, where the file system has permissions.</summary>
        public static void CreateOwnerOnly(string path)
        {
            File.Delete(path);
            if (IsWindows)
            {
                File.Create(path).Dispose();
                GrantOnlyThisUser(path);
                return;
            }
            const int ownerReadWrite = 0x180;
            var descriptor = creat(NativePath(path), ownerReadWrite);
            if (descriptor < 0)
                throw LastError("create", path);
            close(descriptor);
        }

        /// <summary>Unlike File.Replace, leaves no moment without the file and keeps the new file's permissions.</summary>
        public static void MoveOver(string source, string target)
        {
            const uint replaceExisting = 1;
            var moved = IsWindows
                ? MoveFileExW(source, target, replaceExisting)
                : rename(NativePath(source), NativePath(target)) == 0;
            if (!moved)
                throw LastError("replace", target);
        }

        // The user is named explicitly, because an elevated Editor's files are owned by Administrators.
        static void GrantOnlyThisUser(string path)
        {
            const int tokenUser = 1;
            const int bufferSize = 256;
            const uint protectedAccessList = 0x80000004;
            const int notSupported = 50;
            var processToken = new IntPtr(-4);
            var buffer = Marshal.AllocHGlobal(bufferSize);
            var user = IntPtr.Zero;
            var descriptor = IntPtr.Zero;
            try
            {
                var granted =
                    GetTokenInformation(processToken, tokenUser, buffer, bufferSize, out _)
                    && ConvertSidToStringSidW(Marshal.ReadIntPtr(buffer), out user)
                    && ConvertStringSecurityDescriptorToSecurityDescriptorW(
                        $"D:P(A;;FA;;;{Marshal.PtrToStringUni(user)})",
                        1,
                        out descriptor,
                        IntPtr.Zero
                    )
                    && SetFileSecurityW(path, protectedAccessList, descriptor);
                if (!granted && Marshal.GetLastWin32Error() != notSupported)
                    throw LastError("restrict", path);
            }
            finally
            {
                Marshal.FreeHGlobal(buffer);
                LocalFree(user);
                LocalFree(descriptor);
            }
        }

        static byte[] NativePath(string path) => Encoding.UTF8.GetBytes(path + "\0");

        static IOException LastError(string verb, string path) =>
            new($"Could not {verb} {path} (system error {Marshal.GetLastWin32Error()}).");

        [DllImport("libc", SetLastError = true)]
        static extern int ioctl(int descriptor, UIntPtr request);

        [DllImport("libc", SetLastError = true)]
        static extern int creat(byte[] path, int mode);

        [DllImport("libc")]
        static extern int close(int descriptor);

        [DllImport("libc", SetLastError = true)]
        static extern int rename(byte[] source, byte[] target);

        [DllImport("kernel32")]
        static extern bool SetHandleInformation(IntPtr handle, uint mask, uint flags);

        [DllImport("kernel32", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern bool MoveFileExW(string source, string target, uint flags);

        [DllImport("kernel32")]
        static extern IntPtr LocalFree(IntPtr memory);

        [DllImport("advapi32", SetLastError = true)]
        static extern bool GetTokenInformation(IntPtr token, int kind, IntPtr buffer, int size, out int needed);

        [DllImport("advapi32", SetLastError = true)]
        static extern bool ConvertSidToStringSidW(IntPtr sid, out IntPtr text);

        [DllImport("advapi32", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern bool ConvertStringSecurityDescriptorToSecurityDescriptorW(
            string text,
            uint revision,
            out IntPtr descriptor,
            IntPtr size
        );

        [DllImport("advapi32", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern bool SetFileSecurityW(string path, uint parts, IntPtr descriptor);
    }
}
