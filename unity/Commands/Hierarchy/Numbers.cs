#nullable enable
using System;
using System.Globalization;

namespace Sceneward.Commands
{
    /// <summary>The fewest digits that read back the same. Mono's "R" goes from 7 digits straight to 9.</summary>
    internal static class Numbers
    {
        static readonly CultureInfo invariant = CultureInfo.InvariantCulture;

        public static string Shortest(float value) =>
            Shortest(value, 6, 9, text =>
                float.TryParse(text, NumberStyles.Float, invariant, out var back) && back == value
            );

        public static string Shortest(double value) =>
            Shortest(value, 15, 17, text =>
                double.TryParse(text, NumberStyles.Float, invariant, out var back) && back == value
            );

        static string Shortest(IFormattable value, int digits, int mostDigits, Func<string, bool> readsBack)
        {
            for (; ; digits++)
            {
                var text = value.ToString("G" + digits, invariant);
                if (digits == mostDigits || readsBack(text))
                    return text;
            }
        }
    }
}
