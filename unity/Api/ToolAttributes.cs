#nullable enable
using System;

namespace Sceneward
{
    /// <summary>What a tool may do. Sceneward takes the tool's word for it.</summary>
    public enum ToolHazard
    {
        /// <summary>A person must approve each call. This is what a tool that declares nothing is.</summary>
        Danger = 0,

        /// <summary>It changes the project in ordinary ways. It runs unasked, except in a read-only server.</summary>
        Write = 1,

        /// <summary>It changes nothing, so it always runs, and may be run again after a reload.</summary>
        Read = 2,
    }

    /// <summary>Declares a tool's hazard. A subclass must declare its own.</summary>
    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public sealed class ToolHazardAttribute : Attribute
    {
        public ToolHazardAttribute(ToolHazard hazard) => Hazard = hazard;

        public ToolHazard Hazard { get; }
    }

    /// <summary>Names a tool. Without it, the class PlaceRowTool is the tool place_row.</summary>
    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public sealed class ToolNameAttribute : Attribute
    {
        /// <param name="name">Up to 48 lower-case letters, digits and underscores, starting with a letter.</param>
        public ToolNameAttribute(string name) => Name = name;

        public string Name { get; }
    }

    /// <summary>Tells the agent what a tool, or one of its parameters, is for.</summary>
    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class ToolDescriptionAttribute : Attribute
    {
        public ToolDescriptionAttribute(string description) => Description = description;

        public string Description { get; }
    }

    /// <summary>A parameter that each call must give. Any other keeps its initial value when it is left out.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class ToolRequiredAttribute : Attribute { }
}
