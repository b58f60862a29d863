// A project's own code, written against the release with each public name of the C# API.
using System;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Sceneward;
using UnityEditor;
using UnityEngine;

[ToolDescription(description: "Counts coins.")]
[ToolHazard(hazard: ToolHazard.Read)]
public class CountCoinsTool : IUnityTool<CountCoinsTool.Parameters>
{
    public class Parameters
    {
        [ToolRequired, ToolDescription("Whose coins")]
        public GameObject Target;

        [ToolDescription("How often")]
        public int Times { get; set; } = 1;
    }

    public object Run(Parameters parameters)
    {
        Type type = typeof(Waiter);
        ToolHazard hazard = type.GetCustomAttribute<ToolHazardAttribute>().Hazard;
        return new
        {
            parameters.Target,
            parameters.Times,
            type.GetCustomAttribute<ToolNameAttribute>().Name,
            GetType().GetCustomAttribute<ToolDescriptionAttribute>().Description,
            Changes = hazard == ToolHazard.Write || hazard == ToolHazard.Danger,
            IsTool = typeof(IUnityTool).IsAssignableFrom(type),
        };
    }
}

[ToolName(name: "released_wait")]
[ToolHazard(ToolHazard.Write)]
public class Waiter : IAsyncUnityTool<Waiter.Parameters>
{
    public class Parameters { }

    public async Task<object> RunAsync(Parameters parameters, CancellationToken cancellation)
    {
        await Task.Delay(1, cancellation);
        return "done";
    }
}

static class ReleasedMenu
{
    [MenuItem("Released/Log")]
    static void Log()
    {
        Debug.Log("Logging");
        AILogger.Log(logName: "released", message: 42);
    }
}
