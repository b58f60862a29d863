#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>Fills in a GameObject that has just been made. Undo knows nothing of it yet, so nothing is recorded.</summary>
    internal static class NewParts
    {
        /// <summary>Gives <paramref name="root"/> the first part's components, and makes the others below it.</summary>
        public static void Build(GameObject root, List<NewPart> parts, int layer, EditSite site)
        {
            site.NewParts = new List<GameObject> { root };
            foreach (var part in parts.Skip(1))
            {
                site.NewParts.Add(new GameObject(part.Name));
                site.NewParts.Last().transform.SetParent(site.NewParts[(int)part.Parent].transform, false);
            }
            site.NewParts.ForEach(one => one.layer = layer);
            var added = parts.SelectMany((part, index) => Add(site.NewParts[index], part.Components)).ToList();
            foreach (var (component, values) in added)
                new Assignment(component, values, site, new EditResult()).Apply(null);
        }

        /// <summary>Adds the components that the object lacks. Set values afterwards, since they may refer to any.</summary>
        public static List<(Component, List<GivenField>)> Add(GameObject owner, List<GivenComponent> wanted)
        {
            var types = wanted.ConvertAll(one => TypeNames.Find(one.Type, typeof(Component)));
            foreach (var type in types.Where(type => owner.GetComponent(type) == null))
            {
                AddComponent.RefuseUnfit(owner, type);
                if (owner.AddComponent(type) == null)
                    throw Invalid(ComponentNotAdded, ("name", owner.name), ("type", type.Name));
            }
            // A RectTransform may have replaced the Transform meanwhile.
            return wanted.Select((one, index) => (owner.GetComponent(types[index]), one.Values)).ToList();
        }
    }
}
