BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE browsers (
	browser TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	seat_id INTEGER NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (browser, place), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "browsers" VALUES('nwEH6HCbqDLQ5SwwZDOC6Hdt',1,1,1);
INSERT INTO "browsers" VALUES('I_EvJ1qNVNGiDaMHWg4LuROz',1,2,1);
INSERT INTO "browsers" VALUES('nmKUKNyk-Cokje23fNky-vZZ',1,3,1);
INSERT INTO "browsers" VALUES('EUbfV1dIm_pkv4eaDoHw8l84',1,4,1);
INSERT INTO "browsers" VALUES('D0q3pabWbWzwhL-gmyGj-9ZV',1,5,1);
INSERT INTO "browsers" VALUES('I2lA2WlUDFG_8QS33A1-OeeE',2,6,1);
CREATE TABLE class_codes (
	code TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "class_codes" VALUES('KHR3P3');
INSERT INTO "class_codes" VALUES('397KY7');
CREATE TABLE class_teachers (
	class_id INTEGER NOT NULL, 
	teacher_id INTEGER NOT NULL, 
	owns BOOLEAN NOT NULL, 
	PRIMARY KEY (class_id, teacher_id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE
);
CREATE TABLE class_totals (
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	PRIMARY KEY (class_id, name), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "class_totals" VALUES(1,'craps.gained',5);
INSERT INTO "class_totals" VALUES(1,'craps.loss',10);
INSERT INTO "class_totals" VALUES(1,'craps.wagered',25);
INSERT INTO "class_totals" VALUES(1,'craps.win',15);
INSERT INTO "class_totals" VALUES(1,'dice.10',13);
INSERT INTO "class_totals" VALUES(1,'dice.11',4);
INSERT INTO "class_totals" VALUES(1,'dice.12',3);
INSERT INTO "class_totals" VALUES(1,'dice.3',4);
INSERT INTO "class_totals" VALUES(1,'dice.4',2);
INSERT INTO "class_totals" VALUES(1,'dice.5',6);
INSERT INTO "class_totals" VALUES(1,'dice.6',14);
INSERT INTO "class_totals" VALUES(1,'dice.7',10);
INSERT INTO "class_totals" VALUES(1,'dice.8',10);
INSERT INTO "class_totals" VALUES(1,'dice.9',5);
CREATE TABLE class_wins (
	class_id INTEGER NOT NULL, 
	games BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	PRIMARY KEY (class_id, games), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "class_wins" VALUES(1,1,0);
INSERT INTO "class_wins" VALUES(1,2,0);
INSERT INTO "class_wins" VALUES(1,3,0);
INSERT INTO "class_wins" VALUES(1,4,1);
INSERT INTO "class_wins" VALUES(1,5,2);
INSERT INTO "class_wins" VALUES(1,6,3);
INSERT INTO "class_wins" VALUES(1,7,3);
INSERT INTO "class_wins" VALUES(1,8,4);
INSERT INTO "class_wins" VALUES(1,9,5);
INSERT INTO "class_wins" VALUES(1,10,5);
INSERT INTO "class_wins" VALUES(1,11,6);
INSERT INTO "class_wins" VALUES(1,12,7);
INSERT INTO "class_wins" VALUES(1,13,8);
INSERT INTO "class_wins" VALUES(1,14,9);
INSERT INTO "class_wins" VALUES(1,15,9);
INSERT INTO "class_wins" VALUES(1,16,10);
INSERT INTO "class_wins" VALUES(1,17,11);
INSERT INTO "class_wins" VALUES(1,18,11);
INSERT INTO "class_wins" VALUES(1,19,12);
INSERT INTO "class_wins" VALUES(1,20,13);
INSERT INTO "class_wins" VALUES(1,21,13);
INSERT INTO "class_wins" VALUES(1,22,14);
INSERT INTO "class_wins" VALUES(1,23,14);
INSERT INTO "class_wins" VALUES(1,24,15);
INSERT INTO "class_wins" VALUES(1,25,15);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	code TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	round INTEGER NOT NULL, 
	seats INTEGER NOT NULL, 
	settings JSON NOT NULL, cleared INTEGER DEFAULT '0' NOT NULL, lesson JSON, 
	UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'KHR3P3','Statistics',1.79851834799899315837e+09,1,5,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":false,"aliases":false,"hidden":[],"paused":false,"joining":true,"ended":false,"sound":true,"rehearsed_by":"","roster_only":false}',0,'{"run":2,"lesson":"systems","length":19,"step":1,"self_paced":true,"due_at":1798691100,"rules":[{"key":"pitch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"belief","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"beliefs","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"system","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"by-hand","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"evening","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"ahead","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"most-win","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"few-lose","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"catch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"same-cost","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"playing-on","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"advice","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"our-advice","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"house","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}],"revision":0}');
INSERT INTO "classes" VALUES(2,'397KY7','Period 2',1.79851835147680306431e+09,1,1,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":false,"aliases":false,"hidden":[],"paused":false,"joining":true,"ended":false,"sound":true,"rehearsed_by":"","roster_only":false}',0,'{"run":3,"lesson":"craps","length":18,"step":2,"self_paced":false,"due_at":null,"rules":[{"key":"prediction","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}}],"revision":1}');
CREATE TABLE extra_seats (
	seat_id INTEGER NOT NULL, 
	line_id INTEGER NOT NULL, 
	PRIMARY KEY (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE, 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE
);
INSERT INTO "extra_seats" VALUES(4,1);
CREATE TABLE history (
	seat_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	round INTEGER, 
	move TEXT NOT NULL, 
	choices JSON NOT NULL, 
	throws JSON NOT NULL, 
	balance BIGINT NOT NULL, 
	kind TEXT, 
	result TEXT, 
	record JSON, 
	PRIMARY KEY (seat_id, version), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "history" VALUES(1,1,1.79851834849155783652e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(1,2,1.79851834926513457291e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,3,1.79851834928074312209e+09,1,'craps-roll','{"to_the_end":true}','[[2,3],[1,5],[4,6],[5,1],[6,1]]',999,'craps','loss','{"number":1,"wager":1,"turns":[[2,3],[1,5],[4,6],[5,1],[6,1]],"balance_after":999}');
INSERT INTO "history" VALUES(1,4,1.79851834934879064556e+09,1,'craps-wager','{"wager":1}','[]',999,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,5,1.79851834936895275118e+09,1,'craps-roll','{"to_the_end":true}','[[6,6]]',998,'craps','loss','{"number":2,"wager":1,"turns":[[6,6]],"balance_after":998}');
INSERT INTO "history" VALUES(1,6,1.79851834940725827213e+09,1,'craps-wager','{"wager":1}','[]',998,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,7,1.79851834942469024662e+09,1,'craps-roll','{"to_the_end":true}','[[4,2],[6,6],[3,4]]',997,'craps','loss','{"number":3,"wager":1,"turns":[[4,2],[6,6],[3,4]],"balance_after":997}');
INSERT INTO "history" VALUES(1,8,1.798518349462385416e+09,1,'craps-wager','{"wager":1}','[]',997,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,9,1.79851834948055553436e+09,1,'craps-roll','{"to_the_end":true}','[[5,5],[4,6]]',998,'craps','win','{"number":4,"wager":1,"turns":[[5,5],[4,6]],"balance_after":998}');
INSERT INTO "history" VALUES(1,10,1.79851834951772022249e+09,1,'craps-wager','{"wager":1}','[]',998,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,11,1.7985183495390446186e+09,1,'craps-roll','{"to_the_end":true}','[[4,1],[5,5],[6,6],[4,6],[4,2],[4,1]]',999,'craps','win','{"number":5,"wager":1,"turns":[[4,1],[5,5],[6,6],[4,6],[4,2],[4,1]],"balance_after":999}');
INSERT INTO "history" VALUES(1,12,1.79851834957818770407e+09,1,'craps-wager','{"wager":1}','[]',999,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,13,1.79851834959667706485e+09,1,'craps-roll','{"to_the_end":true}','[[3,3],[5,5],[2,4]]',1000,'craps','win','{"number":6,"wager":1,"turns":[[3,3],[5,5],[2,4]],"balance_after":1000}');
INSERT INTO "history" VALUES(1,14,1.79851834963531470295e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,15,1.79851834965429759026e+09,1,'craps-roll','{"to_the_end":true}','[[1,3],[4,6],[2,5]]',999,'craps','loss','{"number":7,"wager":1,"turns":[[1,3],[4,6],[2,5]],"balance_after":999}');
INSERT INTO "history" VALUES(1,16,1798518349.69755,1,'craps-wager','{"wager":1}','[]',999,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,17,1.79851834971692895893e+09,1,'craps-roll','{"to_the_end":true}','[[6,5]]',1000,'craps','win','{"number":8,"wager":1,"turns":[[6,5]],"balance_after":1000}');
INSERT INTO "history" VALUES(1,18,1.79851834975576615333e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,19,1.79851834977871441836e+09,1,'craps-roll','{"to_the_end":true}','[[3,3],[4,2]]',1001,'craps','win','{"number":9,"wager":1,"turns":[[3,3],[4,2]],"balance_after":1001}');
INSERT INTO "history" VALUES(1,20,1.79851834982661962507e+09,1,'craps-wager','{"wager":1}','[]',1001,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,21,1.79851834984720134738e+09,1,'craps-roll','{"to_the_end":true}','[[2,6],[4,6],[2,1],[4,6],[5,1],[2,2],[3,4]]',1000,'craps','loss','{"number":10,"wager":1,"turns":[[2,6],[4,6],[2,1],[4,6],[5,1],[2,2],[3,4]],"balance_after":1000}');
INSERT INTO "history" VALUES(1,22,1.79851834989696717261e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,23,1.79851834991737413401e+09,1,'craps-roll','{"to_the_end":true}','[[6,5]]',1001,'craps','win','{"number":11,"wager":1,"turns":[[6,5]],"balance_after":1001}');
INSERT INTO "history" VALUES(1,24,1.79851834996733856201e+09,1,'craps-wager','{"wager":1}','[]',1001,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,25,1.79851834998774909972e+09,1,'craps-roll','{"to_the_end":true}','[[5,3],[2,6]]',1002,'craps','win','{"number":12,"wager":1,"turns":[[5,3],[2,6]],"balance_after":1002}');
INSERT INTO "history" VALUES(1,26,1.79851835002727866177e+09,1,'craps-wager','{"wager":1}','[]',1002,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,27,1.79851835004677867895e+09,1,'craps-roll','{"to_the_end":true}','[[2,6],[3,5]]',1003,'craps','win','{"number":13,"wager":1,"turns":[[2,6],[3,5]],"balance_after":1003}');
INSERT INTO "history" VALUES(1,28,1.79851835009087467195e+09,1,'craps-wager','{"wager":1}','[]',1003,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,29,1.79851835011578083034e+09,1,'craps-roll','{"to_the_end":true}','[[4,5],[6,2],[3,6]]',1004,'craps','win','{"number":14,"wager":1,"turns":[[4,5],[6,2],[3,6]],"balance_after":1004}');
INSERT INTO "history" VALUES(1,30,1.79851835015681314473e+09,1,'craps-wager','{"wager":1}','[]',1004,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,31,1.79851835017674899098e+09,1,'craps-roll','{"to_the_end":true}','[[1,2]]',1003,'craps','loss','{"number":15,"wager":1,"turns":[[1,2]],"balance_after":1003}');
INSERT INTO "history" VALUES(1,32,1.79851835022190022468e+09,1,'craps-wager','{"wager":1}','[]',1003,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,33,1.79851835024279618257e+09,1,'craps-roll','{"to_the_end":true}','[[5,5],[3,5],[4,2],[6,4]]',1004,'craps','win','{"number":16,"wager":1,"turns":[[5,5],[3,5],[4,2],[6,4]],"balance_after":1004}');
INSERT INTO "history" VALUES(1,34,1.79851835028470373152e+09,1,'craps-wager','{"wager":1}','[]',1004,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,35,1.7985183503051166534e+09,1,'craps-roll','{"to_the_end":true}','[[1,6]]',1005,'craps','win','{"number":17,"wager":1,"turns":[[1,6]],"balance_after":1005}');
INSERT INTO "history" VALUES(1,36,1.79851835035076355936e+09,1,'craps-wager','{"wager":1}','[]',1005,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,37,1.7985183503711519241e+09,1,'craps-roll','{"to_the_end":true}','[[5,1],[6,1]]',1004,'craps','loss','{"number":18,"wager":1,"turns":[[5,1],[6,1]],"balance_after":1004}');
INSERT INTO "history" VALUES(1,38,1.79851835041702747342e+09,1,'craps-wager','{"wager":1}','[]',1004,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,39,1.79851835044142603875e+09,1,'craps-roll','{"to_the_end":true}','[[6,5]]',1005,'craps','win','{"number":19,"wager":1,"turns":[[6,5]],"balance_after":1005}');
INSERT INTO "history" VALUES(1,40,1.79851835048750948904e+09,1,'craps-wager','{"wager":1}','[]',1005,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,41,1.79851835050813484194e+09,1,'craps-roll','{"to_the_end":true}','[[6,5]]',1006,'craps','win','{"number":20,"wager":1,"turns":[[6,5]],"balance_after":1006}');
INSERT INTO "history" VALUES(2,1,1.79851834858691549297e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(2,2,1.79851835054381871221e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,3,1.79851835056045079234e+09,1,'craps-roll','{"to_the_end":true}','[[6,3],[5,2]]',999,'craps','loss','{"number":1,"wager":1,"turns":[[6,3],[5,2]],"balance_after":999}');
INSERT INTO "history" VALUES(2,4,1.79851835060194492339e+09,1,'craps-wager','{"wager":1}','[]',999,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,5,1.79851835061931681638e+09,1,'craps-roll','{"to_the_end":true}','[[6,2],[1,2],[1,4],[4,6],[5,1],[2,6]]',1000,'craps','win','{"number":2,"wager":1,"turns":[[6,2],[1,2],[1,4],[4,6],[5,1],[2,6]],"balance_after":1000}');
INSERT INTO "history" VALUES(2,6,1.79851835065806317333e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,7,1.79851835067643499375e+09,1,'craps-roll','{"to_the_end":true}','[[2,3],[6,1]]',999,'craps','loss','{"number":3,"wager":1,"turns":[[2,3],[6,1]],"balance_after":999}');
INSERT INTO "history" VALUES(2,8,1.7985183507160441875e+09,1,'craps-wager','{"wager":1}','[]',999,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,9,1.79851835073791766167e+09,1,'craps-roll','{"to_the_end":true}','[[5,2]]',1000,'craps','win','{"number":4,"wager":1,"turns":[[5,2]],"balance_after":1000}');
INSERT INTO "history" VALUES(2,10,1.79851835077411675457e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,11,1.79851835079249191282e+09,1,'craps-roll','{"to_the_end":true}','[[5,5],[6,3],[1,4],[1,5],[6,3],[2,1],[3,5],[1,5],[3,4]]',999,'craps','loss','{"number":5,"wager":1,"turns":[[5,5],[6,3],[1,4],[1,5],[6,3],[2,1],[3,5],[1,5],[3,4]],"balance_after":999}');
INSERT INTO "history" VALUES(3,1,1.79851834864640617367e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(4,1,1.79851834868289136887e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(5,1,1.79851834870826077453e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(6,1,1.79851835152181315424e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('secret','5b07d92e7f9af5a841dbce2f0b3c4f554a8e43f4');
INSERT INTO "keys" VALUES('teacher','the-key-of-format-4');
CREATE TABLE lesson_points (
	run_id INTEGER NOT NULL, 
	points JSON NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE
);
INSERT INTO "lesson_points" VALUES(1,'{"taking_part":1000,"right_answers":0,"excused_sections":["B"]}');
CREATE TABLE lesson_runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	self_paced BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	step INTEGER NOT NULL, 
	furthest INTEGER NOT NULL, 
	steps JSON NOT NULL, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lesson_runs" VALUES(1,1,'craps',1.79851834879239273071e+09,0,NULL,7,7,'[{"key":"rules","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"prediction","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"predictions","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"wins","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"band","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"first-and-second","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"why","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"reasons","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point-answer","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"exact","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"simulated","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
INSERT INTO "lesson_runs" VALUES(2,1,'systems',1.79851835129585981365e+09,1,1798691100.0,1,1,'[{"key":"pitch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"belief","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"beliefs","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"system","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"by-hand","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"evening","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"ahead","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"most-win","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"few-lose","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"catch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"same-cost","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"playing-on","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"advice","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"our-advice","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"house","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
INSERT INTO "lesson_runs" VALUES(3,2,'craps',1.79851835156052923198e+09,0,NULL,2,2,'[{"key":"rules","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"prediction","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"predictions","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"wins","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"band","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"first-and-second","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"why","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"reasons","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point-answer","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"exact","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"simulated","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
CREATE TABLE lesson_work (
	run_id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	seat_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	done_at DOUBLE, 
	answer TEXT, 
	is_right BOOLEAN, 
	picked BOOLEAN NOT NULL, 
	counts JSON NOT NULL, 
	extra JSON NOT NULL, 
	stretches JSON NOT NULL, 
	PRIMARY KEY (run_id, step, seat_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE, 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "lesson_work" VALUES(1,'first-games',1,1.79851835050813484194e+09,1.79851835050813484194e+09,NULL,NULL,0,'{"dice.5":3,"dice.6":11,"dice.10":11,"dice.7":6,"craps.loss":7,"craps.wagered":20,"craps.gained":6,"dice.12":3,"craps.win":13,"dice.4":2,"dice.11":4,"dice.8":7,"dice.3":2,"dice.9":2}','{}','[[2,41]]');
INSERT INTO "lesson_work" VALUES(1,'first-games',2,1.79851835079249191282e+09,NULL,NULL,NULL,0,'{"dice.9":3,"dice.7":4,"craps.loss":3,"craps.wagered":5,"craps.gained":-1,"dice.8":3,"dice.3":2,"dice.5":3,"dice.10":2,"dice.6":3,"craps.win":2}','{}','[[2,11]]');
INSERT INTO "lesson_work" VALUES(1,'prediction',2,1.7985183489567303657e+09,1.7985183489567303657e+09,'40',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(1,'prediction',3,1.79851834897578144074e+09,1.79851834897578144074e+09,'40',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(1,'prediction',4,1.79851834893786048891e+09,1.79851834893786048891e+09,'40',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(1,'prediction',5,1.79851834899535870547e+09,1.79851834899535870547e+09,'40',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(2,'belief',2,1.79851835138376808169e+09,1.79851835138376808169e+09,'win',NULL,0,'{}','{}','[]');
CREATE TABLE practice (
	seat_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	progress JSON NOT NULL, 
	PRIMARY KEY (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
CREATE TABLE roster_lines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	seat_id INTEGER, 
	name TEXT NOT NULL, 
	school_id TEXT, 
	section TEXT NOT NULL, 
	identifiers JSON NOT NULL, 
	card_code TEXT NOT NULL, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	UNIQUE (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE SET NULL, 
	UNIQUE (card_code)
);
INSERT INTO "roster_lines" VALUES(1,1,1,'Ann Lee','1','A','{}','M3HMXNN9WXKM');
INSERT INTO "roster_lines" VALUES(2,1,2,'Al Roy','2','A','{}','PCWP3NCTT37T');
INSERT INTO "roster_lines" VALUES(3,1,NULL,'Amy Fox','3','A','{}','KYW9WRYWJXNC');
INSERT INTO "roster_lines" VALUES(4,1,NULL,'Bo Kim','4','B','{}','W3YYXC3HN7YF');
INSERT INTO "roster_lines" VALUES(5,1,3,'Bea Ito','5','B','{}','YMMRRKHMTXYC');
CREATE TABLE score_overrides (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run_id INTEGER NOT NULL, 
	line_id INTEGER, 
	seat_id INTEGER, 
	hundredths INTEGER NOT NULL, 
	UNIQUE (run_id, line_id), 
	UNIQUE (run_id, seat_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE, 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE, 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
CREATE TABLE seats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER, 
	number INTEGER, 
	name TEXT NOT NULL, 
	recovery_code TEXT NOT NULL, 
	removed BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	active_at DOUBLE NOT NULL, 
	balance BIGINT NOT NULL, 
	decisions INTEGER NOT NULL, 
	cost_per_decision DOUBLE NOT NULL, 
	state JSON NOT NULL, links_used INTEGER DEFAULT '0' NOT NULL, bookmarks JSON, 
	UNIQUE (class_id, number), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	UNIQUE (recovery_code)
);
INSERT INTO "seats" VALUES(1,1,1,'Ann Lee','TFJKF3M7HKHYMR9W',0,41,1.79851835050813484194e+09,1006,0,0.0,'{"balance":1006,"starting_balance":1000,"games_begun":20,"totals":{"dice.5":3,"dice.6":11,"dice.10":11,"dice.7":6,"craps.loss":7,"craps.wagered":20,"craps.gained":6,"dice.12":3,"craps.win":13,"dice.4":2,"dice.11":4,"dice.8":7,"dice.3":2,"dice.9":2},"voided":null,"craps":{"number":20,"wager":1,"turns":[[6,5]],"balance_after":1006},"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(2,1,2,'Al Roy','NTNRRNMN4373NNKT',0,11,1.79851835079249191282e+09,999,0,0.0,'{"balance":999,"starting_balance":1000,"games_begun":5,"totals":{"dice.9":3,"dice.7":4,"craps.loss":3,"craps.wagered":5,"craps.gained":-1,"dice.8":3,"dice.3":2,"dice.5":3,"dice.10":2,"dice.6":3,"craps.win":2},"voided":null,"craps":{"number":5,"wager":1,"turns":[[5,5],[6,3],[1,4],[1,5],[6,3],[2,1],[3,5],[1,5],[3,4]],"balance_after":999},"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,'{"2":[2,2]}');
INSERT INTO "seats" VALUES(3,1,3,'Bea Ito','RFRFJYNF9HX9N47H',0,1,1.79851834864640617367e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(4,1,4,'Ann Lee','TXY4MYMMNNP7JMJ3',0,1,1.79851834868289136887e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(5,1,5,'Dee','XXR4RFHNHR3WYK9X',0,1,1.79851834870826077453e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(6,2,1,'Sam','X9FT7R9HCC9JK44W',0,1,1.79851835152181315424e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
CREATE TABLE teacher_sessions (
	digest TEXT NOT NULL, 
	signed_in_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "teacher_sessions" VALUES('0c464c0201a0dc45f9d2eea618c28f93a4f37678254ca92355d44c6f46fc5a6c',1.79851834794088101393e+09);
CREATE TABLE teachers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	key_digest TEXT NOT NULL, 
	UNIQUE (name), 
	UNIQUE (key_digest)
);
CREATE INDEX ix_browsers_seat_id ON browsers (seat_id);
CREATE INDEX ix_lesson_runs_class_id ON lesson_runs (class_id);
CREATE INDEX ix_lesson_work_seat_id ON lesson_work (seat_id);
CREATE INDEX ix_class_teachers_teacher_id ON class_teachers (teacher_id);
CREATE INDEX ix_roster_lines_class_id ON roster_lines (class_id);
CREATE INDEX ix_extra_seats_line_id ON extra_seats (line_id);
CREATE INDEX ix_score_overrides_line_id ON score_overrides (line_id);
CREATE INDEX ix_score_overrides_seat_id ON score_overrides (seat_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',2);
INSERT INTO "sqlite_sequence" VALUES('roster_lines',5);
INSERT INTO "sqlite_sequence" VALUES('seats',6);
INSERT INTO "sqlite_sequence" VALUES('lesson_runs',3);
COMMIT;
