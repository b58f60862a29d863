#nullable enable
using System;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>Values that Unity takes and saves, and that change nothing on the screen.</summary>
    internal static class IneffectiveWrites
    {
        /// <summary>Null for a property that has its effect.</summary>
        public static Failure? WarningFor(SerializedObject pending, string path)
        {
            if (pending.targetObject is Material)
                return InMaterial(pending, path);
            var field = path.Split('.')[0];
            return field is "m_Color" or "m_fontColor32" && pending.FindProperty("m_fontColor") != null
                ? Warning(TextIgnoresField, ("field", field))
                : null;
        }

        static Failure? InMaterial(SerializedObject material, string path)
        {
            var end = path.IndexOf(".second", StringComparison.Ordinal);
            if (end < 0 || PropertyNames.KeyOf(material.FindProperty(path.Substring(0, end))) is not { } name)
                return null;
            var shader = MaterialProperties.ShaderOf(material);
            if (shader.FindPropertyIndex(name) < 0)
                return Warning(NotInShader, ("name", shader.name), ("field", name));
            // The Inspector's Emission checkbox is off at exactly this value (MaterialEditor.EmissionEnabledProperty).
            var isOff =
                material.FindProperty("m_LightmapFlags")?.intValue
                == (int)MaterialGlobalIlluminationFlags.EmissiveIsBlack;
            return isOff && name is "_EmissionColor" or "_EmissionMap" ? Warning(EmissionIsOff, ("field", name)) : null;
        }
    }
}
