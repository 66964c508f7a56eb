import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Bot {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    Pattern turn = Pattern.compile("\"turn\":(\\d+)");
    input.nextLine();
    System.out.println("{\"ready\":true}");
    while (input.hasNextLine()) {
      Matcher asked = turn.matcher(input.nextLine());
      if (asked.find()) {
        System.out.println("{\"turn\":" + asked.group(1) + ",\"action\":399}");
      }
    }
  }
}
