using NUnit.Framework;
using Sceneward.Protocol;

namespace Sceneward.CodecTests
{
    /// <summary>What code that uses the messages sees, and the wire doesn't show.</summary>
    public sealed class GeneratedApiTests
    {
        [Test]
        public void NullTextAndBytesAreEmpty()
        {
            var message = new Singulars { OneString = null!, OneBytes = null! };
            Assert.That(message.OneString, Is.EqualTo(""));
            Assert.That(message.OneBytes, Is.Empty);
            var lists = Lists.Parse(new Lists { StringList = { null! }, BytesList = { null! } }.ToBytes());
            Assert.That(lists.StringList, Is.EqualTo(new[] { "" }));
            Assert.That(lists.BytesList, Is.EqualTo(new[] { new byte[0] }));
        }

        [Test]
        public void AOneofHoldsWhatWasSetLast()
        {
            var message = new Choices { AsString = "text", AsTree = new Tree() };
            Assert.That(message.ChoiceCase, Is.EqualTo(Choices.ChoiceOneofCase.AsTree));
            Assert.That(message.AsString, Is.EqualTo(""));
            message.AsTree = null;
            Assert.That(message.ChoiceCase, Is.EqualTo(Choices.ChoiceOneofCase.None));
            message.AsInt32 = 0;
            Assert.That(message.ToBytes(), Is.EqualTo(new byte[] { 0x18, 0 }));
            message.ClearChoice();
            Assert.That(message.ToBytes(), Is.Empty);
        }

        [Test]
        public void AnOptionalFieldCanBeCleared()
        {
            var message = new Optionals { MaybeInt32 = 0 };
            Assert.That(message.HasMaybeInt32);
            message.ClearMaybeInt32();
            Assert.That(message.HasMaybeInt32, Is.False);
            Assert.That(message.ToBytes(), Is.Empty);
        }

        [Test]
        public void NamesFollowCSharp()
        {
            var members = new[] { Shade.DarkRed, Shade.Maroon, Shade.BelowZero, Shade._2D };
            Assert.That(members, Is.EqualTo(new[] { (Shade)1, (Shade)1, (Shade)(-1), (Shade)int.MaxValue }));
            Assert.That((int)Tree.Types.Leaf.Types.Side.Left, Is.EqualTo(1));
            var message = new Awkward
            {
                Awkward_ = "a",
                Parse_ = "b",
                None = true,
            };
            Assert.That(message.FirstCase, Is.EqualTo(Awkward.FirstOneofCase.None_));
        }

        [Test]
        public void AMessageThatContainsItselfIsRefused()
        {
            var tree = new Tree();
            tree.Child = tree;
            Assert.Throws<WireException>(() => tree.ToBytes());
        }

        [Test]
        public void ACallerCannotChangeTheHash()
        {
            SchemaHash.Bytes[0] ^= 0xFF;
            Assert.That(SchemaHash.Short, Is.EqualTo(ObjectText.ToHex(SchemaHash.Bytes).Substring(0, 8)));
        }
    }
}
