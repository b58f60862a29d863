#nullable disable
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public enum UnityEventCallState
    {
        Off,
        EditorAndRuntime,
        RuntimeOnly,
    }

    public enum PersistentListenerMode
    {
        EventDefined,
        Void,
        Object,
        Int,
        Float,
        String,
        Bool,
    }

    [Serializable]
    public abstract class UnityEventBase
    {
        [SerializeField]
        internal PersistentCallGroup m_PersistentCalls = new PersistentCallGroup();

        /// <summary>They come before the listeners that code has added.</summary>
        internal void InvokePersistent(params object[] passed)
        {
            foreach (var call in m_PersistentCalls.m_Calls.ToArray())
                call.Invoke(passed);
        }
    }

    [Serializable]
    public class UnityEvent : UnityEventBase
    {
        UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;

        public void Invoke()
        {
            InvokePersistent();
            listeners?.Invoke();
        }
    }

    [Serializable]
    public class UnityEvent<T0> : UnityEventBase
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void Invoke(T0 arg0)
        {
            InvokePersistent(new object[] { arg0 });
            listeners?.Invoke(arg0);
        }
    }

    [Serializable]
    class PersistentCallGroup
    {
        public List<PersistentCall> m_Calls = new List<PersistentCall>();
    }

    [Serializable]
    class PersistentCall
    {
        public Object m_Target = null;
        public string m_TargetAssemblyTypeName = "";
        public string m_MethodName = "";
        public PersistentListenerMode m_Mode = PersistentListenerMode.EventDefined;
        public ArgumentCache m_Arguments = new ArgumentCache();
        public UnityEventCallState m_CallState = UnityEventCallState.RuntimeOnly;

        /// <summary>As in Unity, a call whose target or method is gone is passed over in silence.</summary>
        public void Invoke(object[] passed)
        {
            var isOn = Application.isPlaying
                ? m_CallState != UnityEventCallState.Off
                : m_CallState == UnityEventCallState.EditorAndRuntime;
            if (!isOn || !m_Target)
                return;
            var arguments = m_Mode switch
            {
                PersistentListenerMode.EventDefined => passed,
                PersistentListenerMode.Object => new object[] { m_Arguments.m_ObjectArgument },
                PersistentListenerMode.Int => new object[] { m_Arguments.m_IntArgument },
                PersistentListenerMode.Float => new object[] { m_Arguments.m_FloatArgument },
                PersistentListenerMode.String => new object[] { m_Arguments.m_StringArgument },
                PersistentListenerMode.Bool => new object[] { m_Arguments.m_BoolArgument },
                _ => Array.Empty<object>(),
            };
            var types = Array.ConvertAll(arguments, each => each?.GetType() ?? typeof(Object));
            const BindingFlags flags = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            m_Target.GetType().GetMethod(m_MethodName, flags, null, types, null)?.Invoke(m_Target, arguments);
        }
    }

    [Serializable]
    class ArgumentCache
    {
        public Object m_ObjectArgument = null;
        public string m_ObjectArgumentAssemblyTypeName = "";
        public int m_IntArgument = 0;
        public float m_FloatArgument = 0;
        public string m_StringArgument = "";
        public bool m_BoolArgument = false;
    }
}
