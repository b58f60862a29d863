namespace Standin
{
    /// <summary>A dialog. It holds the main thread until the line "dismiss" answers it.</summary>
    public static class Modal
    {
        internal static string? Title { get; private set; }

        /// <summary>Returns the word after "dismiss".</summary>
        public static string Show(string title)
        {
            if (Options.Batch)
                return "";
            Title = title;
            Commands.Finish($"ok {{\"modal\":{YamlWriter.DoubleQuote(title)}}}");
            while (true)
            {
                while (Input.Lines.TryDequeue(out var line))
                {
                    if (line == Input.End)
                        MainLoop.Quit();
                    var (name, rest) = Commands.Split(line);
                    if (name == "stats")
                        Input.Answer($"ok {Commands.Stats()}");
                    else if (name != "dismiss" && name != "quit")
                        Input.Answer($"error A dialog is open: {title}");
                    else
                    {
                        Title = null;
                        Input.Answer("ok");
                        if (name == "quit")
                            MainLoop.Quit();
                        return rest;
                    }
                }
                MainLoop.Wake.WaitOne();
            }
        }
    }
}
