// The atlas in a browser. The tests run in one process, so that they share one Chromium.

import "./commands.js";
import "./content.js";
import "./layout.js";
import "./reading.js";
import "./search.js";
import "./theorem.js";
import "./view.js";
