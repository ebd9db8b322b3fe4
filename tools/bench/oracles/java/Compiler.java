import java.io.BufferedReader;
import java.io.InputStreamReader;
import javax.tools.ToolProvider;

/** Runs javac on each line of tab-separated arguments, in one warm process. Each answer ends in END. */
public class Compiler {
  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, line.split("\t"));
      System.out.println("END");
    }
  }
}
