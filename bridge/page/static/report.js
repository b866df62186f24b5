new Replay(document.getElementById("game"));
