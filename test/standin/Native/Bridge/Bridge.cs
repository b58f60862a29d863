using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

namespace Standin
{
    /// <summary>
    /// Runs one of this assembly's static methods in the other domain. The call goes through a native function pointer,
    /// which makes Mono switch domains at a small part of the cost of remoting.
    /// </summary>
    public static class Bridge
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate IntPtr Entry(int method, IntPtr arguments);

        delegate IntPtr Caller(int method, IntPtr arguments, IntPtr entry);

        static readonly Caller call = EmitCaller();
        static readonly Entry entry = Receive;
        static readonly MethodBase?[] methods = new MethodBase?[4096];

        internal static IntPtr OtherSide;

        internal static IntPtr ThisSide { get; } = Marshal.GetFunctionPointerForDelegate(entry);

        public static object? Call(Delegate method, params object?[] arguments)
        {
            var result = Wire.Unpack(call(method.Method.MetadataToken, Wire.Pack(arguments), OtherSide));
            if (result is Thrown thrown)
                throw (Exception)Activator.CreateInstance(Type.GetType(thrown.Type), thrown.Text, null);
            return result;
        }

        // Marshal.GetDelegateForFunctionPointer refuses a pointer from another domain, so the call is a bare calli.
        static Caller EmitCaller()
        {
            var method = new DynamicMethod(
                "Call",
                typeof(IntPtr),
                new[] { typeof(int), typeof(IntPtr), typeof(IntPtr) },
                typeof(Bridge)
            );
            var code = method.GetILGenerator();
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldarg_1);
            code.Emit(OpCodes.Ldarg_2);
            code.EmitCalli(
                OpCodes.Calli,
                CallingConvention.Cdecl,
                typeof(IntPtr),
                new[] { typeof(int), typeof(IntPtr) }
            );
            code.Emit(OpCodes.Ret);
            return (Caller)method.CreateDelegate(typeof(Caller));
        }

        static IntPtr Receive(int token, IntPtr arguments)
        {
            IntPtr result;
            try { }
            finally
            {
                // An unload aborts threads. In a finally block the abort waits, and so tears no native state.
                result = Wire.Pack(Invoke(token, (object?[]?)Wire.Unpack(arguments)));
            }
            return result;
        }

        static object? Invoke(int token, object?[]? arguments)
        {
            try
            {
                var method = methods[token & 0xFFFFFF] ??= typeof(Bridge).Module.ResolveMethod(token);
                return method.Invoke(null, arguments);
            }
            catch (Exception error)
            {
                var cause = error.GetBaseException();
                // These are how the native side refuses a call. Anything else is a fault in the stand-in.
                var refusal =
                    cause is ArgumentException || cause is InvalidOperationException || cause is DestroyedException;
                return new Thrown
                {
                    Type = (refusal ? cause.GetType() : typeof(Exception)).FullName,
                    Text = refusal ? cause.Message : cause.ToString(),
                };
            }
        }

        sealed class Thrown : Message
        {
            public string Type = "";
            public string Text = "";
        }
    }

    public sealed class DestroyedException : Exception
    {
        public DestroyedException(string message, Exception? inner = null)
            : base(message, inner) { }
    }
}
