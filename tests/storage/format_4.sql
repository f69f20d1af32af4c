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
INSERT INTO "browsers" VALUES('DgBh0KoXDe0YphiPzHILsfaN',1,1,1);
INSERT INTO "browsers" VALUES('nFtJqDENpO84VzHnXcfyvjS4',1,2,1);
INSERT INTO "browsers" VALUES('rWber9IXH0oPzytCtT66e08P',1,3,1);
CREATE TABLE class_codes (
	code TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "class_codes" VALUES('W4P4NK');
CREATE TABLE class_teachers (
	class_id INTEGER NOT NULL, 
	teacher_id INTEGER NOT NULL, 
	owns BOOLEAN NOT NULL, 
	PRIMARY KEY (class_id, teacher_id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE
);
INSERT INTO "class_teachers" VALUES(1,1,1);
INSERT INTO "class_teachers" VALUES(1,2,0);
CREATE TABLE class_totals (
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	PRIMARY KEY (class_id, name), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "class_totals" VALUES(1,'craps.gained',100);
INSERT INTO "class_totals" VALUES(1,'craps.loss',0);
INSERT INTO "class_totals" VALUES(1,'craps.wagered',100);
INSERT INTO "class_totals" VALUES(1,'craps.win',1);
INSERT INTO "class_totals" VALUES(1,'dice.7',1);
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
INSERT INTO "classes" VALUES(1,'W4P4NK','Période 4',1.79821576383963632585e+09,1,3,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":false,"aliases":false,"hidden":[],"paused":false,"joining":true,"ended":false,"sound":true,"rehearsed_by":"","roster_only":true}',0,NULL);
CREATE TABLE extra_seats (
	seat_id INTEGER NOT NULL, 
	line_id INTEGER NOT NULL, 
	PRIMARY KEY (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE, 
	FOREIGN KEY(line_id) REFERENCES roster_lines (id) ON DELETE CASCADE
);
INSERT INTO "extra_seats" VALUES(3,1);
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
INSERT INTO "history" VALUES(1,1,1.79821576439214611056e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(1,2,1.79821576445093822484e+09,1,'craps-wager','{"wager":100}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,3,1.79821576446730399135e+09,1,'craps-roll','{"to_the_end":true}','[[1,6]]',1100,'craps','win','{"number":1,"wager":100,"turns":[[1,6]],"balance_after":1100}');
INSERT INTO "history" VALUES(2,1,1.79821576450938749314e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(3,1,1.79821576511226058001e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('secret','f9ffdc820c8a16f6de8a76af45dda643e9e08588');
INSERT INTO "keys" VALUES('teacher','the-key-of-format-4');
CREATE TABLE lesson_points (
	run_id INTEGER NOT NULL, 
	points JSON NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES lesson_runs (id) ON DELETE CASCADE
);
INSERT INTO "lesson_points" VALUES(1,'{"taking_part":800,"right_answers":0,"excused_sections":[]}');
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
INSERT INTO "lesson_runs" VALUES(1,1,'systems',1.79821576463967132573e+09,0,NULL,4,4,'[{"key":"pitch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"belief","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"beliefs","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"system","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"by-hand","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"evening","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"ahead","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"most-win","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"few-lose","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"catch","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"cheapest-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"same-cost","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"playing-on","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"advice","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"our-advice","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"house","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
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
INSERT INTO "lesson_work" VALUES(1,'belief',1,1.7982157647728250027e+09,1.7982157647728250027e+09,'win',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(1,'belief',2,1.79821576480564665791e+09,1.79821576480564665791e+09,'win',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(1,'system',1,1.79821576484396290773e+09,1.79821576484396290773e+09,'flat',NULL,0,'{}','{}','[]');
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
INSERT INTO "roster_lines" VALUES(1,1,1,'Ann Örn','00123','Stats 1','{"sis_user_id":"00123","sis_login_id":"aorn","canvas_id":"41","canvas_name":"\u00d6rn, Ann"}','3XR9NXJ4FHJJ');
INSERT INTO "roster_lines" VALUES(2,1,NULL,'Bo Li','12E4','Stats 2','{"sis_user_id":"12E4","sis_login_id":"bli","canvas_id":"42","canvas_name":"Li, Bo"}','YJYPNWXKMX7M');
INSERT INTO "roster_lines" VALUES(3,1,NULL,'Cy Oh',NULL,'Stats 2','{"sis_login_id":"coh","canvas_id":"43","canvas_name":"Oh, Cy"}','TPNMPTP9HTCR');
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
INSERT INTO "score_overrides" VALUES(1,1,2,NULL,750);
INSERT INTO "score_overrides" VALUES(2,1,3,NULL,-1);
INSERT INTO "score_overrides" VALUES(3,1,NULL,2,300);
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
INSERT INTO "seats" VALUES(1,1,1,'Ann Örn','HYN7C43WWYJYYTT7',0,3,1.79821576446730399135e+09,1100,0,0.0,'{"balance":1100,"starting_balance":1000,"games_begun":1,"totals":{"dice.7":1,"craps.win":1,"craps.wagered":100,"craps.gained":100},"voided":null,"craps":{"number":1,"wager":100,"turns":[[1,6]],"balance_after":1100},"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(2,1,2,'Dee','KTRXHNN3PWNP7H7W',0,1,1.79821576450938749314e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(3,1,3,'bo','FFMYXY977KCHHXNC',0,1,1.79821576511226058001e+09,1000,0,0.0,'{"balance":1000,"starting_balance":1000,"games_begun":0,"totals":{},"voided":null,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',0,NULL);
CREATE TABLE teacher_sessions (
	digest TEXT NOT NULL, 
	signed_in_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "teacher_sessions" VALUES('d3377248809887ec1b081b92c477a758b8d55c2d9074190340341a6510aa87c8',1.79821576379718232156e+09);
CREATE TABLE teachers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	key_digest TEXT NOT NULL, 
	UNIQUE (name), 
	UNIQUE (key_digest)
);
INSERT INTO "teachers" VALUES(1,'Ada','4037c9fcbb2b02039fd26342c2929d4d9761a059683e11086bc76deb82414385');
INSERT INTO "teachers" VALUES(2,'Ben','092ef4f40438c9642277288dde4d4ff47f6e30a9577ed6bace1ee8c20cda135f');
CREATE INDEX ix_browsers_seat_id ON browsers (seat_id);
CREATE INDEX ix_lesson_runs_class_id ON lesson_runs (class_id);
CREATE INDEX ix_lesson_work_seat_id ON lesson_work (seat_id);
CREATE INDEX ix_class_teachers_teacher_id ON class_teachers (teacher_id);
CREATE INDEX ix_roster_lines_class_id ON roster_lines (class_id);
CREATE INDEX ix_extra_seats_line_id ON extra_seats (line_id);
CREATE INDEX ix_score_overrides_seat_id ON score_overrides (seat_id);
CREATE INDEX ix_score_overrides_line_id ON score_overrides (line_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('teachers',2);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('roster_lines',3);
INSERT INTO "sqlite_sequence" VALUES('seats',3);
INSERT INTO "sqlite_sequence" VALUES('lesson_runs',1);
INSERT INTO "sqlite_sequence" VALUES('score_overrides',3);
COMMIT;
