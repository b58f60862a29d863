#nullable disable
using System;
using System.Linq;
using Standin;
using UnityEditor.PackageManager.Requests;
using UnityEngine;

namespace UnityEditor.PackageManager
{
    public enum PackageSource
    {
        Unknown,
        Registry,
        BuiltIn,
        Embedded,
        Local,
        Git,
        LocalTarball,
    }

    public enum StatusCode
    {
        InProgress,
        Success,
        Failure,
    }

    public class Error
    {
        public string message { get; internal set; }
    }

    public sealed partial class PackageInfo
    {
        PackageInfo(string[] words) =>
            (name, version, source) = (words[0], words[1], (PackageSource)Enum.Parse(typeof(PackageSource), words[2]));

        public PackageSource source { get; }
        public bool isDirectDependency => true;

        public static PackageInfo[] GetAllRegisteredPackages() =>
            Native.Get(PackageRequests.Registered).Select(line => new PackageInfo(line.Split(' '))).ToArray();
    }

    public class PackageRegistrationEventArgs { }

    public static class Events
    {
        public static event Action<PackageRegistrationEventArgs> registeredPackages;

        internal static void Raise(string name)
        {
            if (name == nameof(registeredPackages))
                Scripting.Each(registeredPackages, handler => handler(new PackageRegistrationEventArgs()));
        }
    }

    public static partial class Client
    {
        public static AddAndRemoveRequest AddAndRemove(string[] packagesToAdd = null, string[] packagesToRemove = null)
        {
            var (add, remove) = (packagesToAdd ?? new string[0], packagesToRemove ?? new string[0]);
            Asked.Note($"AddAndRemove add=[{string.Join(",", add)}] remove=[{string.Join(",", remove)}]");
            return new AddAndRemoveRequest { id = Native.Get(PackageRequests.Begin, add, remove) };
        }

        public static void Resolve()
        {
            Asked.Note("Resolve");
            Native.Do(AssetIndex.Refresh);
        }
    }
}

namespace UnityEditor.PackageManager.Requests
{
    [Serializable]
    public sealed class AddAndRemoveRequest
    {
        [SerializeField]
        internal int id;

        string Outcome => Native.Get(PackageRequests.ErrorOf, id);

        public bool IsCompleted => Outcome != null;

        public StatusCode Status =>
            Outcome switch
            {
                null => StatusCode.InProgress,
                "" => StatusCode.Success,
                _ => StatusCode.Failure,
            };

        public Error Error => Status == StatusCode.Failure ? new Error { message = Outcome } : null;
    }
}
