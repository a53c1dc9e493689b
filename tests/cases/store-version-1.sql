-- A version 1 store. It must open, whole, in every release: never change this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        level TEXT NOT NULL,
        style TEXT NOT NULL,
        board TEXT,                 -- a digest of the layout, to know it again
        heading TEXT NOT NULL,      -- a record's text is this, then the game's rows of moves
        move_count INTEGER NOT NULL,
        seconds REAL NOT NULL,
        practice TEXT NOT NULL,     -- why it sets no record; empty if it may
        ending TEXT,                -- won, mistake, bad-luck or undecided; NULL while unfinished
        bbbv INTEGER,
        played_at REAL NOT NULL
    );
INSERT INTO "games" VALUES(1,'30x16/99','plain','cc766afb99173682362f33cc32e76b2646c8570a0cd967ea2229acc30070c461','sapper-game 1
level 30x16/99
seed "2"
style plain
mines 30x16:3,3,m9018793ecd8349e1cfd74373b55d2cf7e45cee3d73804701671b02fb688cf646689c61b47430f750da8e5c30fb3c4c631aa375083bdc299185bff8f2
',2,4.82092599986572167836e-03,'piped',NULL,NULL,1.79816504919493603707e+09);
INSERT INTO "games" VALUES(2,'9x9/10','plain','663d6cee6cd182b3fd4a4c3b46c2f0aa1f9427308d13e541276895cb1bc5b7d2','sapper-game 1
level 9x9/10
seed "42"
style plain
mines 9x9:2,2,mbab53bcc047531e320a28
',3,3.10253499992541037499e-03,'piped','mistake',18,1.79816504937885928154e+09);
CREATE TABLE moves (id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, lines TEXT NOT NULL);
INSERT INTO "moves" VALUES(1,1,'open D4 0.000
');
INSERT INTO "moves" VALUES(2,1,'flag A1 0.003
');
INSERT INTO "moves" VALUES(3,2,'open C3 0.000
open E1 0.002
open E2 0.003
');
CREATE INDEX games_by_board ON games (board);
CREATE INDEX moves_by_game ON moves (game);
COMMIT;
