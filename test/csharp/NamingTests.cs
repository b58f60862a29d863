using System.IO;
using System.Linq;
using NUnit.Framework;
using Sceneward.Commands;
using Sceneward.Link;

namespace Sceneward.Tests
{
    internal sealed class NamingTests
    {
        // csharp.test.ts writes each line, with the answer that the TypeScript gives last.
        static string[][] Cases(string kind) =>
            File.ReadAllLines(TestContext.Parameters["vectors"])
                .Select(line => line.Split('\t'))
                .Where(parts => parts[0] == kind)
                .ToArray();

        [Test]
        public void IdsAreThoseOfTheServer()
        {
            Assert.That(Cases("id"), Is.Not.Empty);
            foreach (var parts in Cases("id"))
                Assert.That(ObjectNames.Id(parts[1], parts[2]), Is.EqualTo(parts[3]));
        }

        [Test]
        public void PlainNamesAreThoseOfTheServer()
        {
            Assert.That(Cases("plain"), Is.Not.Empty);
            foreach (var parts in Cases("plain"))
                Assert.That(ObjectNames.Plain(parts[1]), Is.EqualTo(parts[2]));
        }

        [Test]
        public void PathsMatchAsInTheServer()
        {
            Assert.That(Cases("path"), Is.Not.Empty);
            foreach (var parts in Cases("path"))
            {
                var matches = ObjectNames.MatchPath(parts[1], parts[2].Split(',').ToList(), path => path);
                Assert.That(string.Join(",", matches), Is.EqualTo(parts[3]));
            }
        }

        [TestCase(ulong.MaxValue, 0ul, "18446744073709551615")]
        [TestCase(ulong.MaxValue, 1ul, "9223372036854775806")]
        public void KeysFoldInThePrefabInstance(ulong fileId, ulong instance, string key) =>
            Assert.That(ObjectNames.Key(fileId, instance), Is.EqualTo(key));

        [Test, SetCulture("de-DE")]
        public void NumbersAreShortAndInvariant()
        {
            var floats = new[] { 0.1f, 1f / 3, 0.70710677f, -16777216f, float.NaN, float.NegativeInfinity };
            Assert.That(
                floats.Select(Numbers.Shortest),
                Is.EqualTo(new[] { "0.1", "0.33333334", "0.70710677", "-16777216", "NaN", "-Infinity" })
            );
            Assert.That(Numbers.Shortest(0.1 + 0.2), Is.EqualTo("0.30000000000000004"));
        }

        [Test]
        public void TextIsNeverCutInsideACharacter() => Assert.That(Text.Cut("a😀b", 2), Is.EqualTo("a"));
    }
}
