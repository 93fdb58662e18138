"""Words that say where a speaker is from, or what stage a debate is at, and not what they think."""

from polscale.corpus.states import STATES

# Capitals and large cities. Those that are common words or names, such as Mobile, are left out.
_CITIES = """
akron,albany,albuquerque,allentown,anchorage,annapolis,ann arbor,atlanta,augusta,austin,baltimore,
bangor,baton rouge,billings,biloxi,birmingham,bismarck,boise,boston,bozeman,bridgeport,bronx,
brooklyn,burlington,carson city,casper,cedar rapids,charleston,charlotte,chattanooga,cheyenne,
chicago,cincinnati,cleveland,colorado springs,columbus,concord,dallas,dayton,denver,des moines,
detroit,dover,duluth,durham,el paso,fairbanks,fargo,fort worth,frankfort,fresno,grand forks,
grand rapids,green bay,greensboro,harrisburg,hartford,helena,honolulu,houston,huntsville,
indianapolis,jacksonville,jefferson city,juneau,kansas city,knoxville,lansing,las vegas,lexington,
little rock,los angeles,louisville,manchester,manhattan,memphis,miami,milwaukee,minneapolis,
missoula,montgomery,montpelier,nashville,new haven,new orleans,new york city,newark,norfolk,oakland,
oklahoma city,olympia,omaha,orlando,philadelphia,phoenix,pittsburgh,portland,providence,raleigh,
rapid city,reno,richmond,rochester,sacramento,salem,salt lake city,san antonio,san diego,
san francisco,san jose,santa fe,savannah,scranton,seattle,shreveport,sioux falls,spokane,
springfield,st louis,st paul,syracuse,tacoma,tallahassee,tampa,toledo,topeka,trenton,tucson,tulsa,
wichita,wilmington
"""
_PROCEDURE = """
adjourn,adjourned,adjournment,amend,amended,amendment,amendments,aye,ayes,bill,bills,calendar,chair,
chairman,chairwoman,clerk,cloture,colleague,colleagues,committee,committees,conferees,congress,
congressman,congresswoman,consideration,cosponsor,cosponsors,desk,distinguished,en bloc,engrossed,
floor,gentlelady,gentleman,gentlewoman,germane,hereby,legislation,madam,madam president,
madam speaker,minute,minutes,morning business,motion,motions,mr,mr president,mr speaker,mrs,ms,nay,
nays,objection,pending,point of order,presiding,presiding officer,printed,proceed,pursuant,quorum,
quorum call,ranking member,recess,reconsider,record,rescinded,rise,roll call,rollcall,senate,
senator,senators,subcommittee,subsection,thereof,unanimous,unanimous consent,yea,yeas,yield,yielded,
yielding,yields
"""


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


POLITICAL = {
    "place name": [*(name.lower() for name in STATES.values()), *_entries(_CITIES)],
    "procedural word": _entries(_PROCEDURE),
}
# VA is usually Veterans Affairs.
POSTAL_CODES = [code.lower() for code in STATES if code not in ("VA", "ID", "OK")]
