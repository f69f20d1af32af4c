BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('7');
CREATE TABLE browsers (
	browser TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	seat_id INTEGER NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (browser, place), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "browsers" VALUES('browser-Ann Örn',1,1,1);
INSERT INTO "browsers" VALUES('browser-Cy Oh',1,2,1);
INSERT INTO "browsers" VALUES('browser-Bo Kim',1,3,1);
CREATE TABLE card_uses (
	seat_id INTEGER NOT NULL, 
	browser TEXT NOT NULL, 
	PRIMARY KEY (seat_id, browser), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
CREATE TABLE class_codes (
	code TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "class_codes" VALUES('KW3977');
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
INSERT INTO "class_totals" VALUES(1,'craps.gained',0);
INSERT INTO "class_totals" VALUES(1,'craps.loss',2);
INSERT INTO "class_totals" VALUES(1,'craps.wagered',4);
INSERT INTO "class_totals" VALUES(1,'craps.win',2);
INSERT INTO "class_totals" VALUES(1,'dice.10',2);
INSERT INTO "class_totals" VALUES(1,'dice.11',1);
INSERT INTO "class_totals" VALUES(1,'dice.12',1);
INSERT INTO "class_totals" VALUES(1,'dice.4',1);
INSERT INTO "class_totals" VALUES(1,'dice.5',5);
INSERT INTO "class_totals" VALUES(1,'dice.6',1);
INSERT INTO "class_totals" VALUES(1,'dice.7',2);
INSERT INTO "class_totals" VALUES(1,'dice.9',3);
CREATE TABLE class_wins (
	class_id INTEGER NOT NULL, 
	games BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	PRIMARY KEY (class_id, games), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "class_wins" VALUES(1,1,1);
INSERT INTO "class_wins" VALUES(1,2,1);
INSERT INTO "class_wins" VALUES(1,3,2);
INSERT INTO "class_wins" VALUES(1,4,2);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	code TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	round INTEGER NOT NULL, 
	seats INTEGER NOT NULL, 
	settings JSON NOT NULL, cleared INTEGER DEFAULT '0' NOT NULL, lesson JSON, revision INTEGER DEFAULT '0' NOT NULL, 
	UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'KW3977','Period 1',1.79852387715607285505e+09,1,3,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":false,"aliases":false,"hidden":[],"paused":false,"joining":true,"ended":false,"sound":true,"rehearsed_by":"","roster_only":false}',0,NULL,6);
CREATE TABLE extra_seats (
	seat_id INTEGER NOT NULL, 
	line_id INTEGER NOT NULL, 
	PRIMARY KEY (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE, 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE
);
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
INSERT INTO "history" VALUES(1,1,1.79852387791639208797e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(1,2,1.79852387820027089125e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,3,1.79852387820949840549e+09,1,'craps-roll','{"to_the_end":true}','[[6,5]]',1001,'craps','win','{"number":1,"wager":1,"turns":[[6,5]],"balance_after":1001}');
INSERT INTO "history" VALUES(1,4,1.79852387821811461445e+09,1,'craps-wager','{"wager":1}','[]',1001,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,5,1.79852387822586727138e+09,1,'craps-roll','{"to_the_end":true}','[[3,6],[1,4],[1,5],[2,5]]',1000,'craps','loss','{"number":2,"wager":1,"turns":[[3,6],[1,4],[1,5],[2,5]],"balance_after":1000}');
INSERT INTO "history" VALUES(1,6,1.79852387823379635811e+09,1,'craps-wager','{"wager":1}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,7,1.79852387824554109567e+09,1,'craps-roll','{"to_the_end":true}','[[2,3],[6,6],[4,6],[1,4]]',1001,'craps','win','{"number":3,"wager":1,"turns":[[2,3],[6,6],[4,6],[1,4]],"balance_after":1001}');
INSERT INTO "history" VALUES(1,8,1.79852387824913477901e+09,1,'craps-wager','{"wager":1}','[]',1001,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,9,1.79852387825684976573e+09,1,'craps-roll','{"to_the_end":true}','[[5,5],[3,2],[5,4],[3,1],[1,4],[6,3],[5,2]]',1000,'craps','loss','{"number":4,"wager":1,"turns":[[5,5],[3,2],[5,4],[3,1],[1,4],[6,3],[5,2]],"balance_after":1000}');
INSERT INTO "history" VALUES(2,1,1.7985238780422625541e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(3,1,1.79852387838213014599e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('secret','68d85c8bf7d2be15b0289cb027097e8f81247630');
INSERT INTO "keys" VALUES('teacher','the-key-of-format-7');
CREATE TABLE lesson_groups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	for_everyone BOOLEAN NOT NULL, 
	self_paced BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	makes_up INTEGER, 
	pooled BOOLEAN NOT NULL, 
	step INTEGER NOT NULL, 
	return_to INTEGER, 
	given JSON NOT NULL, 
	used JSON NOT NULL, 
	marked JSON NOT NULL, 
	ticks JSON NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	earlier_seconds DOUBLE NOT NULL, 
	current TEXT NOT NULL, 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lesson_groups" VALUES(1,1,1,0,0,1.79852387780244827274e+09,0,NULL,NULL,0,4,NULL,'[1,2,9,10,4]','["guess","quick question 1","try"]','["guess"]','{}',1.79852387780244827274e+09,4.7906589508056640625e-01,'{"group":1,"run":1,"lesson":"own","length":8,"step":4,"self_paced":false,"due_at":null,"given":[1,2,9,10,4],"rules":[{"key":"try","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":4,"options":{},"is_quick":false}],"for_everyone":false,"pooled":false}');
INSERT INTO "lesson_groups" VALUES(2,1,1,0,1,1.79852387834661197663e+09,1,NULL,1,1,1,NULL,'[1,2,4]','[]','[]','{}',1.79852387834661197663e+09,0.0,'{"group":2,"run":1,"lesson":"own","length":8,"step":1,"self_paced":true,"due_at":null,"given":[1,2,4],"rules":[{"key":"hello","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"guess","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"try","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":4,"options":{},"is_quick":false}],"for_everyone":false,"pooled":true}');
INSERT INTO "lesson_groups" VALUES(3,1,1,0,1,1.79852387836641836168e+09,1,NULL,NULL,1,1,NULL,'[1,2,3,4,5,6,7,8]','[]','[]','{}',1.79852387836641836168e+09,0.0,'{"group":3,"run":1,"lesson":"own","length":8,"step":1,"self_paced":true,"due_at":null,"given":[1,2,3,4,5,6,7,8],"rules":[{"key":"hello","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"guess","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"guesses","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"try","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":4,"options":{},"is_quick":false},{"key":"tries","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"vote","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"why","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"bye","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false}],"for_everyone":false,"pooled":true}');
CREATE TABLE lesson_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	group_id INTEGER NOT NULL, 
	line_id INTEGER, 
	seat_id INTEGER, 
	due_at DOUBLE, 
	was_set BOOLEAN NOT NULL, 
	on_paper BOOLEAN NOT NULL, 
	excused BOOLEAN NOT NULL, 
	UNIQUE (group_id, line_id), 
	UNIQUE (group_id, seat_id), 
	FOREIGN KEY(group_id) REFERENCES lesson_groups (id) ON DELETE CASCADE, 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE, 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "lesson_members" VALUES(1,1,1,NULL,NULL,1,0,0);
INSERT INTO "lesson_members" VALUES(2,1,2,NULL,NULL,1,0,0);
INSERT INTO "lesson_members" VALUES(3,1,4,NULL,NULL,1,0,0);
INSERT INTO "lesson_members" VALUES(4,2,2,NULL,NULL,1,0,0);
INSERT INTO "lesson_members" VALUES(5,3,3,NULL,NULL,1,0,0);
CREATE TABLE lesson_points (
	run_id INTEGER NOT NULL, 
	points JSON NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE
);
CREATE TABLE lesson_runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	steps JSON NOT NULL, content TEXT DEFAULT '' NOT NULL, number INTEGER, title TEXT DEFAULT '' NOT NULL, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lesson_runs" VALUES(1,1,'own',1.79852387777217173573e+09,'[{"key":"hello","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"guess","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"guesses","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"try","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":4,"options":{},"is_quick":false},{"key":"tries","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"vote","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"why","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"bye","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":false},{"key":"quick question 1","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":true},{"key":"quick question 1 results","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{},"is_quick":true}]','{"title": "Doubles", "steps": [{"key": "hello", "show": "Hello"}, {"key": "guess", "ask": "How many?", "range": ["0", "36"], "right": "6"}, {"key": "guesses", "show": "What we thought", "results_of": ["guess"]}, {"key": "try", "play": "craps", "games": 4}, {"key": "tries", "show": "How we did", "results_of": ["try"]}, {"key": "vote", "ask": "Fair?", "choices": {"Yes": "Yes", "No": "No"}, "right": "No"}, {"key": "why", "ask": "Why?"}, {"key": "bye", "show": "Goodbye"}, {"ask": "Sure?", "title": "Sure?", "choices": {"Yes": "Yes", "No": "No"}, "key": "quick question 1", "quick": true, "minutes": 1}, {"show": "Sure?", "title": "Its results", "results_of": ["quick question 1"], "key": "quick question 1 results", "quick": true, "minutes": 1}]}',1,'Doubles');
CREATE TABLE lesson_sections (
	group_id INTEGER NOT NULL, 
	section TEXT NOT NULL, 
	PRIMARY KEY (group_id, section), 
	FOREIGN KEY(group_id) REFERENCES lesson_groups (id) ON DELETE CASCADE
);
INSERT INTO "lesson_sections" VALUES(1,'Lab A');
INSERT INTO "lesson_sections" VALUES(3,'Lab B');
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
	stretches JSON NOT NULL, group_id INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (run_id, step, seat_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE, 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "lesson_work" VALUES(1,'guess',1,1.79852387800481843945e+09,1.79852387800481843945e+09,'6',1,0,'{}','{}','[]',1);
INSERT INTO "lesson_work" VALUES(1,'guess',2,1.79852387806789445882e+09,1.79852387806789445882e+09,'5',0,0,'{}','{}','[]',1);
INSERT INTO "lesson_work" VALUES(1,'guess',3,1.7985238783954873085e+09,1.7985238783954873085e+09,'7',0,0,'{}','{}','[]',3);
INSERT INTO "lesson_work" VALUES(1,'quick question 1',1,1.79852387811269831662e+09,1.79852387811269831662e+09,'Yes',NULL,0,'{}','{}','[]',1);
INSERT INTO "lesson_work" VALUES(1,'try',1,1.79852387825684976573e+09,1.79852387825684976573e+09,NULL,NULL,0,'{"dice.11":1,"craps.win":2,"craps.wagered":4,"craps.gained":0,"dice.9":3,"dice.5":5,"dice.6":1,"dice.7":2,"craps.loss":2,"dice.12":1,"dice.10":2,"dice.4":1}','{}','[[2,9]]',1);
CREATE TABLE line_sections (
	line_id INTEGER NOT NULL, 
	section TEXT NOT NULL, 
	PRIMARY KEY (line_id, section), 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE
);
INSERT INTO "line_sections" VALUES(1,'Lab A');
INSERT INTO "line_sections" VALUES(1,'Lecture 1');
INSERT INTO "line_sections" VALUES(2,'Lab A');
INSERT INTO "line_sections" VALUES(3,'Lab B');
INSERT INTO "line_sections" VALUES(3,'Lecture 1');
INSERT INTO "line_sections" VALUES(4,'Lab A');
CREATE TABLE own_lessons (
	id TEXT NOT NULL, 
	teacher_id INTEGER, 
	file TEXT NOT NULL, 
	content TEXT NOT NULL, 
	title TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	minutes INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE SET NULL
);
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
	identifiers JSON NOT NULL, 
	card_code TEXT NOT NULL, surname TEXT DEFAULT '' NOT NULL, has_left BOOLEAN DEFAULT 0 NOT NULL, 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	UNIQUE (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE SET NULL, 
	UNIQUE (card_code)
);
INSERT INTO "roster_lines" VALUES(1,1,1,'Ann Örn','001','{}','JCC4KPXKYMHC','Örn',0);
INSERT INTO "roster_lines" VALUES(2,1,NULL,'Al Roy','002','{}','CJ7THYHJTPMW','Roy',0);
INSERT INTO "roster_lines" VALUES(3,1,3,'Bo Kim','003','{}','7KPWNR4X3NWY','Kim',0);
INSERT INTO "roster_lines" VALUES(4,1,2,'Cy Oh','004','{}','W73NRKPKR3XM','Oh',1);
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
INSERT INTO "seats" VALUES(1,1,1,'Ann Örn','WMC7HNJYKHJYCHJC',0,9,1.79852387825684976573e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":4,"totals":{"dice.11":1,"craps.win":2,"craps.wagered":4,"craps.gained":0,"dice.9":3,"dice.5":5,"dice.6":1,"dice.7":2,"craps.loss":2,"dice.12":1,"dice.10":2,"dice.4":1},"voided":null,"craps":{"number":4,"wager":1,"turns":[[5,5],[3,2],[5,4],[3,1],[1,4],[6,3],[5,2]],"balance_after":1000},"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(2,1,2,'Cy Oh','TNPTPJYPJ9YYJNTN',1,1,1.7985238780422625541e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(3,1,3,'Bo Kim','37TCTNXXMMCP7WJF',0,1,1.79852387838213014599e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,'{"3":[2,2,1798523878.389918]}');
CREATE TABLE teacher_sessions (
	digest TEXT NOT NULL, 
	signed_in_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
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
CREATE INDEX ix_lesson_groups_run_id ON lesson_groups (run_id);
CREATE INDEX ix_lesson_groups_open ON lesson_groups (class_id, is_open);
CREATE INDEX ix_lesson_members_seat_id ON lesson_members (seat_id);
CREATE INDEX ix_lesson_members_line_id ON lesson_members (line_id);
CREATE INDEX ix_own_lessons_teacher_id ON own_lessons (teacher_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('roster_lines',4);
INSERT INTO "sqlite_sequence" VALUES('lesson_runs',1);
INSERT INTO "sqlite_sequence" VALUES('lesson_groups',3);
INSERT INTO "sqlite_sequence" VALUES('lesson_members',5);
INSERT INTO "sqlite_sequence" VALUES('seats',3);
COMMIT;
