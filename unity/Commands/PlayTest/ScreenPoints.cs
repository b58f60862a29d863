#nullable enable
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    internal static class ScreenPoints
    {
        /// <summary>In pixels from the bottom left. Only inside the player loop is Screen the Game view.</summary>
        public static Vector2 ToPixels(this ScreenPoint point) =>
            new(point.X * Screen.width, (1 - point.Y) * Screen.height);
    }
}
