#nullable enable
using System.Threading;
using System.Threading.Tasks;

namespace Sceneward
{
    /// <summary>
    /// Marks a tool of the project's own. Implement <see cref="IUnityTool{TParameters}"/> or
    /// <see cref="IAsyncUnityTool{TParameters}"/> in an Editor class, and agents can call it after the next compile.
    /// Each call gets a new instance.
    /// </summary>
    public interface IUnityTool { }

    /// <summary>A tool that ends within one tick of the Editor.</summary>
    /// <typeparam name="TParameters">Its public fields and settable properties are the tool's arguments.</typeparam>
    public interface IUnityTool<TParameters> : IUnityTool
        where TParameters : new()
    {
        /// <summary>Called on the main thread. What it returns goes to the agent, and what it throws fails the call.</summary>
        object? Run(TParameters parameters);
    }

    /// <summary>A tool that awaits, while the Editor goes on.</summary>
    /// <typeparam name="TParameters">Its public fields and settable properties are the tool's arguments.</typeparam>
    public interface IAsyncUnityTool<TParameters> : IUnityTool
        where TParameters : new()
    {
        /// <summary>Called on the main thread, to which each await returns.</summary>
        /// <param name="parameters">The call's arguments.</param>
        /// <param name="cancellation">Cancelled when the call is, and before a domain reload.</param>
        Task<object?> RunAsync(TParameters parameters, CancellationToken cancellation);
    }
}
