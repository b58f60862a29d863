#nullable disable
using System;
using System.Collections.Generic;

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

    /// <summary>Its persistent calls are kept and serialized, but never made.</summary>
    [Serializable]
    public abstract class UnityEventBase
    {
        [SerializeField]
        internal PersistentCallGroup m_PersistentCalls = new PersistentCallGroup();
    }

    [Serializable]
    public class UnityEvent : UnityEventBase
    {
        UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;

        public void Invoke() => listeners?.Invoke();
    }

    [Serializable]
    public class UnityEvent<T0> : UnityEventBase
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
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
