BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE browsers (
	browser TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	seat_id INTEGER NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (browser, place), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "browsers" VALUES('fQ5icUS92Od3NhwyFciirizy',0,1,1);
INSERT INTO "browsers" VALUES('I1QIHh3KNoce7X02u9YnnS8R',1,2,1);
INSERT INTO "browsers" VALUES('zbeyVzsQjHand32IELoPOn49',1,2,1);
CREATE TABLE class_codes (
	code TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "class_codes" VALUES('XYWTPW');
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
INSERT INTO "class_totals" VALUES(1,'craps.loss',1);
INSERT INTO "class_totals" VALUES(1,'craps.wagered',300);
INSERT INTO "class_totals" VALUES(1,'craps.win',2);
INSERT INTO "class_totals" VALUES(1,'dice.2',1);
INSERT INTO "class_totals" VALUES(1,'dice.7',2);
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
INSERT INTO "class_wins" VALUES(1,2,2);
INSERT INTO "class_wins" VALUES(1,3,2);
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
INSERT INTO "classes" VALUES(1,'XYWTPW','Période 3',1.79820434294500946991e+09,1,2,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":false,"aliases":false,"hidden":[],"paused":false,"joining":true,"ended":false,"sound":false,"rehearsed_by":""}',1,'{"run":3,"lesson":"craps","length":18,"step":3,"self_paced":false,"due_at":null,"rules":[{"key":"first-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}}],"revision":2}');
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
INSERT INTO "history" VALUES(1,1,1.79820434041491246227e+09,NULL,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(1,2,1.79820434061830878259e+09,NULL,'vingt-et-un-new','{"stay_is_final":false,"both_bust":"loss"}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,3,1.79820434112172937391e+09,NULL,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false,"real_choices_only":true}','[[6,6],[4,4]]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,4,1.79820434120354413981e+09,NULL,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false,"real_choices_only":true}','[[4,4],[4,5]]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,5,1.79820434122962665565e+09,NULL,'vingt-et-un-decide','{"action":"stay","to_the_end":false,"coach_hidden":false,"real_choices_only":true}','[]',1000,'vingt-et-un','win','{"number":1,"stay_is_final":false,"both_bust":"loss","turns":[[6,6],[4,4],[4,4],[4,5],[],[]],"coached":[]}');
INSERT INTO "history" VALUES(1,6,1.79820434242864441876e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Pass","stake":10}','[]',1000,'chips',NULL,'{"Pass":10}');
INSERT INTO "history" VALUES(1,7,1.79820434248268461226e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Field","stake":10}','[]',1000,'chips',NULL,'{"Field":10}');
INSERT INTO "history" VALUES(1,8,1.79820434262783455849e+09,NULL,'table-take-back','{"bet":"Field","stake":10}','[]',1000,'chips',NULL,'{"Field":-10}');
INSERT INTO "history" VALUES(1,9,1.79820434268322110172e+09,NULL,'table-roll','{"closed":false}','[[2,4]]',1000,'table',NULL,'{"before":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{"Pass":10}},"throw":[2,4]}');
INSERT INTO "history" VALUES(1,10,1.79820434273810362819e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Hard 8","stake":10}','[]',1000,'chips',NULL,'{"Hard 8":10}');
INSERT INTO "history" VALUES(1,11,1.79820434278335332866e+09,NULL,'table-take-down-all','{}','[]',1000,'chips',NULL,'{"Hard 8":-10}');
INSERT INTO "history" VALUES(2,1,1.79820434314261770247e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(2,2,1.79820434322847652434e+09,1,'craps-wager','{"wager":100}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,3,1.79820434324153327946e+09,1,'craps-roll','{"to_the_end":true}','[[3,4]]',1100,'craps','win','{"number":1,"wager":100,"turns":[[3,4]],"balance_after":1100}');
INSERT INTO "history" VALUES(2,4,1.79820434453262829781e+09,1,'craps-wager','{"wager":100}','[]',1100,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,5,1.7982043445638842583e+09,1,'craps-roll','{"to_the_end":true}','[[3,4]]',1200,'craps','win','{"number":2,"wager":100,"turns":[[3,4]],"balance_after":1200}');
INSERT INTO "history" VALUES(2,6,1.79820434462432932856e+09,1,'craps-wager','{"wager":100}','[]',1200,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,7,1.79820434464641284947e+09,1,'craps-roll','{"to_the_end":true}','[[1,1]]',1100,'craps','loss','{"number":3,"wager":100,"turns":[[1,1]],"balance_after":1100}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('secret','the-secret-of-format-3');
INSERT INTO "keys" VALUES('teacher','the-key-of-format-3');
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
INSERT INTO "lesson_runs" VALUES(1,1,'loaded-die',1.79820434344301676747e+09,0,NULL,4,4,'[{"key":"mystery","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"suspicion","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"suspicions","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-throws","kind":"play","settings":{"start_over":true,"closed_games":["craps","vingt-et-un","table"],"hidden":["odds","coach","review","lab"]},"game":"loaded-die","counted":["loaded-die.face.1","loaded-die.face.2","loaded-die.face.3","loaded-die.face.4","loaded-die.face.5","loaded-die.face.6"],"target":30,"options":{}},{"key":"eye-verdict","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"eye-verdicts","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"measure","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"chi-square","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"line","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-verdict","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"eye-reveal","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-reveal","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"power","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"power-guesses","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-throws","kind":"play","settings":{"start_over":true,"closed_games":["craps","vingt-et-un","table"],"hidden":["odds","coach","review","lab"]},"game":"loaded-die","counted":["loaded-die.face.1","loaded-die.face.2","loaded-die.face.3","loaded-die.face.4","loaded-die.face.5","loaded-die.face.6"],"target":120,"options":{}},{"key":"second-verdict","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-reveal","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"power-grows","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"meaning","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"passing","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}}]');
INSERT INTO "lesson_runs" VALUES(2,1,'strategy',1.79820434365211844441e+09,0,NULL,9,9,'[{"key":"rules","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"games","kind":"play","settings":{"start_over":true,"closed_games":["craps","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"vingt-et-un","counted":["vingt-et-un.win","vingt-et-un.tie","vingt-et-un.loss"],"target":8,"options":{}},{"key":"position","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"entry","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"deals","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"winner","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"winner-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"exact","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"differences","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"waiting","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-entry","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-deals","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-exact","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"progress","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"best-play","kind":"show","settings":{"closed_games":["craps","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
INSERT INTO "lesson_runs" VALUES(3,1,'craps',1.79820434423750257491e+09,0,NULL,3,3,'[{"key":"rules","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"prediction","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"first-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"predictions","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"wins","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"band","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"stars-vote","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-games","kind":"play","settings":{"start_over":true,"closed_games":["vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":"craps","counted":["craps.win","craps.tie","craps.loss"],"target":20,"options":{}},{"key":"first-and-second","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"why","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"reasons","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"point-answer","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"exact","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"simulated","kind":"show","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"second-thoughts","kind":"ask","settings":{"closed_games":["craps","vingt-et-un","table","loaded-die"],"hidden":["odds","coach","review","lab"]},"game":null,"counted":[],"target":0,"options":{}},{"key":"minds","kind":"show","settings":{"closed_games":["vingt-et-un","table","loaded-die"],"hidden":[]},"game":null,"counted":[],"target":0,"options":{}}]');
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
INSERT INTO "lesson_work" VALUES(1,'suspicion',2,1.79820434351139068606e+09,1.79820434351139068606e+09,'8',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(2,'entry',2,1.79820434382812595363e+09,1.79820434382812595363e+09,'VEU1ABRWAYCQNBQDAYDAWBQGBMDBMDIGGYFQ7775P6X7L55SEEADLAYQAG7EOY',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(2,'position',2,1.79820434377155327796e+09,1.79820434377155327796e+09,'roll',NULL,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(2,'winner',2,1.79820434392960286137e+09,1.79820434392960286137e+09,'yes',0,0,'{}','{}','[]');
INSERT INTO "lesson_work" VALUES(3,'first-games',2,1.79820434464641284947e+09,NULL,NULL,NULL,0,'{"dice.7":1,"craps.win":1,"craps.wagered":200,"craps.gained":0,"dice.2":1,"craps.loss":1}','{}','[[4,7]]');
INSERT INTO "lesson_work" VALUES(3,'prediction',2,1.79820434440204977985e+09,1.79820434440204977985e+09,'45',NULL,0,'{}','{}','[]');
CREATE TABLE practice (
	seat_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	progress JSON NOT NULL, 
	PRIMARY KEY (seat_id), 
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "practice" VALUES(1,2,'{"answered":1,"right":1,"games_read_to":5,"retries":{},"known":["0.loss.12.8"],"latest":["0.loss.12.8","stay"],"is_showing_answer":false}');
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
INSERT INTO "seats" VALUES(1,NULL,NULL,'Zoë','H9MPKNJHNMFX9PF9',0,11,1.79820434278335332866e+09,1000,2,1.46665633361699604408e-02,'{"balance":1000,"starting_balance":1000,"games_begun":1,"totals":{"dice.12":1,"decisions":2,"mistakes":1,"dice.8":1,"vingt-et-un.win":1,"table.throws":1,"table.gained":0,"dice.6":1},"voided":null,"craps":null,"vingt_et_un":{"number":1,"stay_is_final":false,"both_bust":"loss","turns":[[6,6],[4,4],[4,4],[4,5],[],[]],"coached":[]},"coach":false,"peeked":false,"expected_score":[86012386262310210921565782247,371319292745659279662190166016],"cost_of_mistakes":[886831,30233088],"uncoached_cost":[886831,30233088],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":6,"stakes":{"Pass on 6":10}},"last_throw":{"before":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{"Pass":10}},"throw":[2,4]},"last_bets":[],"parts":{}}',0,NULL);
INSERT INTO "seats" VALUES(2,1,1,'李雷','NX7C39JRKKRF97FM',0,7,1.79820434464641284947e+09,1100,0,0.0,'{"balance":1100,"starting_balance":1000,"games_begun":3,"totals":{"dice.7":2,"craps.win":2,"craps.wagered":300,"craps.gained":100,"dice.2":1,"craps.loss":1},"voided":null,"craps":{"number":3,"wager":100,"turns":[[1,1]],"balance_after":1100},"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[0,1],"cost_of_mistakes":[0,1],"uncoached_cost":[0,1],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[],"parts":{}}',1,NULL);
CREATE TABLE teacher_sessions (
	digest TEXT NOT NULL, 
	signed_in_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "teacher_sessions" VALUES('652fa0693fa48df0954a1a20cca6d28277687fd489880fcab9c62222b579d217',1.79820434287587285044e+09);
CREATE INDEX ix_browsers_seat_id ON browsers (seat_id);
CREATE INDEX ix_lesson_runs_class_id ON lesson_runs (class_id);
CREATE INDEX ix_lesson_work_seat_id ON lesson_work (seat_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seats',3);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('lesson_runs',3);
COMMIT;
