import { withTests } from "../support/with-tests.ts";

const editMode = `using System.Collections;
using NUnit.Framework;
using UnityEngine.TestTools;

namespace Game
{
    public class Sums
    {
        [Test, Category("Fast")] public void Adds() => Assert.AreEqual(4, 2 + 2);
        [TestCase(1), TestCase(2), Category("NotFast")] public void IsPositive(int n) => Assert.Greater(n, 0);
        [UnityTest] public IEnumerator Waits() { yield return null; Assert.IsFalse(UnityEngine.Application.isPlaying); }
    }

    public class Mixed
    {
        [Test] public void Fails() => Assert.AreEqual(5, 2 + 2, "二 and 二");
        [Test] public void Throws() => throw new System.InvalidOperationException("boom");
        [Test, Ignore("later")] public void Ignored() { }
        [Test] public void Unsure() => Assert.Inconclusive();
    }
}
`;

const playMode = `using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

public class Frames
{
    [UnityTest] public IEnumerator Advance()
    {
        var first = Time.frameCount;
        yield return null;
        Assert.IsTrue(Application.isPlaying);
        Assert.Greater(Time.frameCount, first);
    }
}
`;

/** `more` holds further scripts, as `withTests` takes them. */
export function sampleTests(version, more = {}) {
  return withTests({
    version,
    editMode: { "Sums.cs": editMode, ...more.editMode },
    playMode: { "Frames.cs": playMode, ...more.playMode },
  });
}
