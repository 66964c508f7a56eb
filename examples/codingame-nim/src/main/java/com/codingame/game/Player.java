package com.codingame.game;

import com.codingame.gameengine.core.AbstractMultiplayerPlayer;

public class Player extends AbstractMultiplayerPlayer {
  int expectedLines;

  @Override
  public int getExpectedOutputLines() {
    return expectedLines;
  }
}
