BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE browsers (
	browser TEXT NOT NULL,
	place INTEGER NOT NULL,
	seat_id INTEGER NOT NULL,
	active BOOLEAN NOT NULL,
	PRIMARY KEY (browser, place),
	FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "browsers" VALUES('wHaLHagXUGHOhMPyCwJ4WDix',0,1,1);
INSERT INTO "browsers" VALUES('NWYO8sNF2iDvxLXb8mLwvnVD',1,2,1);
CREATE TABLE class_codes (
	code TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "class_codes" VALUES('NPX7YP');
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
INSERT INTO "class_totals" VALUES(1,'decisions',2);
INSERT INTO "class_totals" VALUES(1,'dice.12',2);
INSERT INTO "class_totals" VALUES(1,'dice.7',1);
INSERT INTO "class_totals" VALUES(1,'met.0.loss.0.0',1);
INSERT INTO "class_totals" VALUES(1,'met.0.loss.12.12',1);
INSERT INTO "class_totals" VALUES(1,'mistakes',1);
INSERT INTO "class_totals" VALUES(1,'vingt-et-un.loss',1);
INSERT INTO "class_totals" VALUES(1,'wrong.0.loss.12.12',1);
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
	settings JSON NOT NULL,
	UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'NPX7YP','Période 3',1.79818451622207665444e+09,2,1,'{"bankroll":1000,"closed_games":[],"stay_is_final":false,"both_bust":"loss","odds_limit":"3-4-5x","triple_twelve":false,"start_over":true,"points":true,"aliases":false,"hidden":["lab"],"paused":false,"joining":true,"ended":false}');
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
INSERT INTO "history" VALUES(1,1,1.79818451500327420233e+09,NULL,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(1,2,1.79818451506886196143e+09,NULL,'craps-wager','{"wager":1000}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,3,1.79818451507613706586e+09,NULL,'craps-roll','{"to_the_end":true}','[[1,1]]',0,'craps','loss','{"number":1,"wager":1000,"turns":[[1,1]],"balance_after":0}');
INSERT INTO "history" VALUES(1,4,1.79818451508298182486e+09,NULL,'start-over','{"amount":1000}','[]',1000,'start-over',NULL,'{}');
INSERT INTO "history" VALUES(1,5,1.79818451511460900308e+09,NULL,'vingt-et-un-new','{"stay_is_final":false,"both_bust":"tie"}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,6,1.7981845155830366612e+09,NULL,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false}','[[6,6],[5,5]]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,7,1.79818451561552548412e+09,NULL,'vingt-et-un-coach','{"on":true}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,8,1.79818451562416529651e+09,NULL,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false}','[[4,4],[4,5]]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,9,1.79818451563619232172e+09,NULL,'vingt-et-un-decide','{"action":"stay","to_the_end":false,"coach_hidden":false}','[]',1000,'vingt-et-un','win','{"number":2,"stay_is_final":false,"both_bust":"tie","turns":[[6,6],[5,5],[4,4],[4,5],[],[]],"coached":[2,4]}');
INSERT INTO "history" VALUES(1,10,1.79818451565029859538e+09,NULL,'vingt-et-un-new','{"stay_is_final":false,"both_bust":"tie"}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,11,1.79818451576652693743e+09,NULL,'table-rules','{"odds_limit":"2x","triple_twelve":false}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,12,1.79818451581929683686e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Pass","stake":10}','[]',1000,'chips',NULL,'{"Pass":10}');
INSERT INTO "history" VALUES(1,13,1.79818451585991549495e+09,NULL,'table-roll','{"closed":false}','[[3,3]]',1000,'table',NULL,'{"before":{"odds_limit":"2x","triple_twelve":false,"point":null,"stakes":{"Pass":10}},"throw":[3,3]}');
INSERT INTO "history" VALUES(1,14,1.79818451589349555968e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Pass odds on 6","stake":5}','[]',1000,'chips',NULL,'{"Pass odds on 6":5}');
INSERT INTO "history" VALUES(1,15,1.79818451592216086388e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Buy 4","stake":20}','[]',1000,'chips',NULL,'{"Buy 4":20}');
INSERT INTO "history" VALUES(1,16,1.79818451596233820914e+09,NULL,'table-take-down','{"bet":"Buy 4"}','[]',1000,'chips',NULL,'{"Buy 4":-20}');
INSERT INTO "history" VALUES(1,17,1.79818451599902343748e+09,NULL,'table-bet','{"odds_limit":null,"triple_twelve":false,"bet":"Field","stake":2}','[]',1000,'chips',NULL,'{"Field":2}');
INSERT INTO "history" VALUES(1,18,1798184516.0207,NULL,'table-roll','{"closed":false}','[[2,4]]',1014,'table',NULL,'{"before":{"odds_limit":"2x","triple_twelve":false,"point":6,"stakes":{"Field":2,"Pass odds on 6":5,"Pass on 6":10}},"throw":[2,4]}');
INSERT INTO "history" VALUES(1,19,1.79818451604114151005e+09,NULL,'table-repeat','{"odds_limit":null,"triple_twelve":false}','[]',1014,'chips',NULL,'{"Field":2,"Pass":10}');
INSERT INTO "history" VALUES(1,20,1.79818451616839623452e+09,NULL,'craps-wager','{"wager":50}','[]',1014,NULL,NULL,NULL);
INSERT INTO "history" VALUES(1,21,1.7981845161778256893e+09,NULL,'craps-roll','{"to_the_end":false}','[[2,2]]',1014,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,1,1.79818451632164430617e+09,1,'sit-down','{"amount":1000}','[]',1000,'sit-down',NULL,'{}');
INSERT INTO "history" VALUES(2,2,1.79818451633890461927e+09,1,'craps-wager','{"wager":100}','[]',1000,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,3,1.79818451634816122057e+09,1,'craps-roll','{"to_the_end":true}','[[3,4]]',1100,'craps','win','{"number":1,"wager":100,"turns":[[3,4]],"balance_after":1100}');
INSERT INTO "history" VALUES(2,4,1.79818451636685156828e+09,1,'vingt-et-un-new','{"stay_is_final":false,"both_bust":"loss"}','[]',1100,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,5,1.798184516751360178e+09,1,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false}','[[6,6],[6,6]]',1100,NULL,NULL,NULL);
INSERT INTO "history" VALUES(2,6,1.79818451676361513134e+09,1,'vingt-et-un-decide','{"action":"roll","to_the_end":false,"coach_hidden":false}','[[6,6],[2,6]]',1100,'vingt-et-un','loss','{"number":2,"stay_is_final":false,"both_bust":"loss","turns":[[6,6],[6,6],[6,6],[2,6]],"coached":[]}');
INSERT INTO "history" VALUES(2,7,1.79818451679794025417e+09,1,'table-bet','{"odds_limit":"3-4-5x","triple_twelve":false,"bet":"Pass","stake":10}','[]',1100,'chips',NULL,'{"Pass":10}');
INSERT INTO "history" VALUES(2,8,1.79818451683092594148e+09,2,'new-round','{"amount":1000}','[]',1000,'new-round',NULL,'{"wager":0,"table":10,"vingt_et_un":false}');
CREATE TABLE keys (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "keys" VALUES('secret','the-secret-of-format-1');
INSERT INTO "keys" VALUES('teacher','the-key-of-format-1');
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
	state JSON NOT NULL,
	UNIQUE (class_id, number),
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE,
	UNIQUE (recovery_code)
);
INSERT INTO "seats" VALUES(1,NULL,NULL,'Zoë','X3RMNXJJFJRFM9MJ',0,21,1.7981845161778256893e+09,1014,1,0.0,'{"balance":1014,"starting_balance":1000,"games_begun":4,"totals":{"dice.2":1,"craps.loss":1,"craps.wagered":1000,"craps.gained":-1000,"decisions":1,"mistakes":0,"dice.12":1,"dice.8":1,"vingt-et-un.win":1,"table.throws":2,"table.gained":14,"dice.6":2,"dice.4":1},"voided":null,"craps":{"number":4,"wager":50,"turns":[[2,2]],"balance_after":null},"vingt_et_un":{"number":3,"stay_is_final":false,"both_bust":"tie","turns":[],"coached":[]},"coach":true,"peeked":false,"expected_score":[86012386262310210921565782247,371319292745659279662190166016],"cost_of_mistakes":[17887,839808],"uncoached_cost":[0,1],"table":{"odds_limit":"2x","triple_twelve":false,"point":null,"stakes":{"Field":2,"Pass":10}},"last_throw":{"before":{"odds_limit":"2x","triple_twelve":false,"point":6,"stakes":{"Field":2,"Pass odds on 6":5,"Pass on 6":10}},"throw":[2,4]},"last_bets":[["Pass",10],["Pass odds on 6",5],["Field",2]]}');
INSERT INTO "seats" VALUES(2,1,1,'李雷','YYRW4RPHT9FK3NPJ',0,8,1.79818451679794025417e+09,1000,2,3.04998285322359390103e-02,'{"balance":1000,"starting_balance":1000,"games_begun":2,"totals":{"dice.7":1,"craps.win":1,"craps.wagered":100,"craps.gained":100,"decisions":2,"mistakes":1,"dice.12":2,"vingt-et-un.loss":1},"voided":10,"craps":null,"vingt_et_un":null,"coach":false,"peeked":false,"expected_score":[86012386262310210921565782247,371319292745659279662190166016],"cost_of_mistakes":[1423,23328],"uncoached_cost":[1423,23328],"table":{"odds_limit":"3-4-5x","triple_twelve":false,"point":null,"stakes":{}},"last_throw":null,"last_bets":[]}');
CREATE TABLE teacher_sessions (
	digest TEXT NOT NULL,
	signed_in_at DOUBLE NOT NULL,
	PRIMARY KEY (digest)
);
INSERT INTO "teacher_sessions" VALUES('69a59e3d7239854376720190b66c8cf9dc4f18f3d8a9f69759fef1dab12fc00b',1.79818451619485831258e+09);
CREATE INDEX ix_browsers_seat_id ON browsers (seat_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seats',2);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
COMMIT;
