#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal sealed class DeleteObjects : ObjectEdit
    {
        readonly List<Object> targets;

        public DeleteObjects(EditSite site, SceneEdit wanted)
            : base(site)
        {
            targets = wanted.Targets.Select(site.Target).Distinct().ToList();
            var all = new HashSet<Object>(targets);
            // What goes with its GameObject, or with an ancestor, needs no deleting of its own.
            targets.RemoveAll(one => HoldersOf(one).Any(all.Contains));
            foreach (var target in targets)
            {
                if (target is Transform)
                    throw Invalid(TransformStays, ("name", target.name));
                if (target is GameObject whole)
                    NotPrefabRoot(whole);
                else if (Requirer((Component)target, all) is { } requirer)
                    throw Invalid(ComponentRequired, ("type", requirer.GetType().Name), ("name", Place.Label(target)));
            }
            Result.Items.AddRange(targets.Select(Place.Label));
        }

        public static IEnumerable<GameObject> HoldersOf(Object target)
        {
            var first = target is GameObject whole ? MoveObject.ParentOf(whole) : References.OwnerOf(target);
            for (var holder = first; holder != null; holder = MoveObject.ParentOf(holder))
                yield return holder;
        }

        /// <summary>A component that stays, and would lack what it requires without this one.</summary>
        public static Object? Requirer(Component target, ICollection<Object> going)
        {
            var staying = References
                .WithComponents(target.gameObject)
                .FindAll(one => one != target && !going.Contains(one));
            return staying.Find(one =>
                one.GetType()
                    .GetCustomAttributes(typeof(RequireComponent), true)
                    .Cast<RequireComponent>()
                    .SelectMany(needs => new[] { needs.m_Type0, needs.m_Type1, needs.m_Type2 })
                    .Any(type =>
                        type != null && type.IsInstanceOfType(target) && !staying.Exists(type.IsInstanceOfType)
                    )
            );
        }

        /// <summary>Unity keeps a component while another requires it, so those that require go first.</summary>
        public static void Destroy(IEnumerable<Object> targets, InverseLog log)
        {
            var left = targets.ToList();
            while (left.Count > 0)
            {
                var target = left.Find(one => one is not Component part || Requirer(part, new Object[0]) == null)
                    ?? left[0];
                left.Remove(target);
                var name = target.name;
                log.Deleting(target);
                Undo.DestroyObjectImmediate(target);
                if (target != null)
                    throw new CommandException(
                        Codes.EditorError,
                        $"Unity did not delete from {name}. See its console."
                    );
            }
        }

        public override void Apply(InverseLog log) => Destroy(targets, log);
    }
}
