BEGIN TRANSACTION;
CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO "files" VALUES('0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5',X'436F6465783A204D696E650A0A52696467652053636F7574730A202020202020575320425320532054205720492041204C642053760A53636F75742033203320332033203120332031203720352B0A436F6D706F736974696F6E3A20342053636F7574730A576172676561723A204C617367756E0A');
CREATE TABLE lists (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, title TEXT NOT NULL DEFAULT '',
    summary TEXT NOT NULL DEFAULT '', changed REAL NOT NULL);
INSERT INTO "lists" VALUES('30201af646bb',5,'Ridge Watch','3 cards · 18 figures · 60 pts',1.7982073039511139393e+09);
CREATE TABLE versions (
    number INTEGER PRIMARY KEY AUTOINCREMENT, list TEXT NOT NULL, files TEXT NOT NULL,
    draft TEXT NOT NULL);
INSERT INTO "versions" VALUES(1,'30201af646bb','[]','{"text":"Army: Ridge Watch\nCodex: Orks\nBoyz x10\n","files":[],"rule_sets":[],"house_rules":"","imported":[]}');
INSERT INTO "versions" VALUES(2,'30201af646bb','[["mine.40k", "0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]]','{"text":"Army: Ridge Watch\nCodex: Orks\nCodex: mine.40k\nBoyz x10\nRidge Scouts\n","files":[["mine.40k","0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]],"rule_sets":[],"house_rules":"","imported":[]}');
INSERT INTO "versions" VALUES(3,'30201af646bb','[["mine.40k", "0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]]','{"text":"Army: Ridge Watch\nCodex: Orks\nCodex: mine.40k\nBoyz x10\nRidge Scouts\nRidge Scouts\n","files":[["mine.40k","0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]],"rule_sets":[],"house_rules":"","imported":[]}');
INSERT INTO "versions" VALUES(4,'30201af646bb','[["mine.40k", "0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]]','{"text":"Army: Ridge Watch\nCodex: Orks\nCodex: mine.40k\nBoyz x10\nRidge Scouts\nRidge Scouts\n","files":[["mine.40k","0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]],"rule_sets":["bail-out"],"house_rules":"","imported":[]}');
INSERT INTO "versions" VALUES(5,'30201af646bb','[["mine.40k", "0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]]','{"text":"Army: Ridge Watch\nCodex: Orks\nCodex: mine.40k\nBoyz x10\nRidge Scouts\nRidge Scouts\n","files":[["mine.40k","0d9902b9eaae56e689afba408a76a834c346f39ec65e0750043da52c52fbc1d5"]],"rule_sets":["bail-out"],"house_rules":"[troops]\nmove = 7\n","imported":[]}');
CREATE INDEX versions_of_a_list ON versions (list, number);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('versions',5);
COMMIT;
