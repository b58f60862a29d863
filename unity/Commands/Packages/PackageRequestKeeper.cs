#nullable enable
using UnityEditor;
using UnityEditor.PackageManager.Requests;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>A request outlives a reload only in a serialized field (Request.cs).</summary>
    internal sealed class PackageRequestKeeper : ScriptableSingleton<PackageRequestKeeper>
    {
        [SerializeField]
        public AddAndRemoveRequest? Request;
    }
}
