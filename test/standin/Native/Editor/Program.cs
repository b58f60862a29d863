using System;

namespace Standin
{
    static class Program
    {
        static int Main(string[] arguments)
        {
            if (!AppDomain.CurrentDomain.IsDefaultAppDomain())
            {
                ScriptDomain.Enter(arguments[0]);
                return 0;
            }
            try
            {
                Options.Parse(arguments);
                Environment.CurrentDirectory = Options.Project;
                ProjectFiles.Lock();
            }
            catch (ArgumentException error)
            {
                Console.Error.WriteLine(error.Message);
                return 2;
            }
            try
            {
                MainLoop.Run();
            }
            catch (Exception error)
            {
                Console.Error.WriteLine($"The stand-in Editor failed: {error}");
                Environment.Exit(1);
            }
            return 0;
        }
    }
}
