package com.codingame.game;

import com.codingame.gameengine.core.AbstractPlayer.TimeoutException;
import com.codingame.gameengine.core.AbstractReferee;
import com.codingame.gameengine.core.MultiplayerGameManager;
import com.codingame.gameengine.module.entities.Circle;
import com.codingame.gameengine.module.entities.GraphicEntityModule;
import com.google.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Nim. A bot first reads the most stones that it may take. Each turn it reads how many are left, and
 * prints two lines: how many it takes, and a remark.
 */
public class Referee extends AbstractReferee {
  @Inject private MultiplayerGameManager<Player> game;
  @Inject private GraphicEntityModule graphics;

  private final List<Circle> stones = new ArrayList<>();
  private int most;

  @Override
  public void init() {
    most = game.getLeagueLevel() + 1;
    int count = 12 + new Random(game.getSeed()).nextInt(8);
    for (int i = 0; i < count; i++) {
      stones.add(
          graphics.createCircle().setX(105 + 95 * i).setY(540).setRadius(40).setFillColor(0xffcc00));
    }
  }

  @Override
  public void gameTurn(int turn) {
    Player player = game.getPlayer((turn - 1) % 2);
    if (turn <= 2) { // The first turn of each seat only gives it the rules.
      player.sendInputLine(String.valueOf(most));
      player.execute();
      return;
    }
    player.expectedLines = 2;
    player.sendInputLine(String.valueOf(stones.size()));
    player.execute();
    try {
      take(player, Integer.parseInt(player.getOutputs().get(0).trim()));
      game.addToGameSummary(player.getNicknameToken() + " says " + player.getOutputs().get(1));
    } catch (TimeoutException e) {
      putOut(player, "did not answer");
    } catch (NumberFormatException e) {
      putOut(player, "printed no number");
    }
  }

  private void take(Player player, int count) {
    if (count < 1 || count > Math.min(most, stones.size())) {
      putOut(player, "cannot take " + count);
      return;
    }
    for (int i = 0; i < count; i++) {
      stones.remove(stones.size() - 1).setFillColor(player.getColorToken());
    }
    if (stones.isEmpty()) {
      player.setScore(1);
      game.endGame();
    }
  }

  private void putOut(Player player, String reason) {
    player.deactivate(player.getNicknameToken() + " " + reason);
    player.setScore(-1);
    game.endGame();
  }
}
