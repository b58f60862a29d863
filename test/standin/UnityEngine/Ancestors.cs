#nullable disable
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public partial class Component
    {
        /// <summary>From this object upwards.</summary>
        public T[] GetComponentsInParent<T>(bool includeInactive) =>
            transform
                .Upwards()
                .Where(each => includeInactive || each.gameObject.activeInHierarchy)
                .SelectMany(each => each.GetComponents<T>())
                .ToArray();

        public T GetComponentInParent<T>(bool includeInactive) =>
            GetComponentsInParent<T>(includeInactive).FirstOrDefault();

        public T GetComponentInParent<T>() => GetComponentInParent<T>(false);
    }

    public partial class Behaviour
    {
        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }

    public partial class Transform
    {
        /// <summary>A transform counts as its own child.</summary>
        public bool IsChildOf(Transform parent) => Upwards().Contains(parent);

        internal IEnumerable<Transform> Upwards()
        {
            for (var each = this; each != null; each = each.parent)
                yield return each;
        }
    }
}
